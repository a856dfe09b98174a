var It=Object.defineProperty;var zt=Object.getOwnPropertyDescriptor;var g=(i,t,e,s)=>{for(var r=s>1?void 0:s?zt(t,e):t,n=i.length-1,o;n>=0;n--)(o=i[n])&&(r=(s?o(t,e,r):o(r))||r);return s&&r&&It(t,e,r),r};var z=globalThis,B=z.ShadowRoot&&(z.ShadyCSS===void 0||z.ShadyCSS.nativeShadow)&&"adoptedStyleSheets"in Document.prototype&&"replace"in CSSStyleSheet.prototype,X=Symbol(),ut=new WeakMap,H=class{constructor(t,e,s){if(this._$cssResult$=!0,s!==X)throw Error("CSSResult is not constructable. Use `unsafeCSS` or `css` instead.");this.cssText=t,this.t=e}get styleSheet(){let t=this.o,e=this.t;if(B&&t===void 0){let s=e!==void 0&&e.length===1;s&&(t=ut.get(e)),t===void 0&&((this.o=t=new CSSStyleSheet).replaceSync(this.cssText),s&&ut.set(e,t))}return t}toString(){return this.cssText}},mt=i=>new H(typeof i=="string"?i:i+"",void 0,X),w=(i,...t)=>{let e=i.length===1?i[0]:t.reduce((s,r,n)=>s+(o=>{if(o._$cssResult$===!0)return o.cssText;if(typeof o=="number")return o;throw Error("Value passed to 'css' function must be a 'css' function result: "+o+". Use 'unsafeCSS' to pass non-literal values, but take care to ensure page security.")})(r)+i[n+1],i[0]);return new H(e,i,X)},ft=(i,t)=>{if(B)i.adoptedStyleSheets=t.map(e=>e instanceof CSSStyleSheet?e:e.styleSheet);else for(let e of t){let s=document.createElement("style"),r=z.litNonce;r!==void 0&&s.setAttribute("nonce",r),s.textContent=e.cssText,i.appendChild(s)}},tt=B?i=>i:i=>i instanceof CSSStyleSheet?(t=>{let e="";for(let s of t.cssRules)e+=s.cssText;return mt(e)})(i):i;var{is:Bt,defineProperty:Wt,getOwnPropertyDescriptor:Vt,getOwnPropertyNames:Ft,getOwnPropertySymbols:Jt,getPrototypeOf:Kt}=Object,W=globalThis,gt=W.trustedTypes,Zt=gt?gt.emptyScript:"",Yt=W.reactiveElementPolyfillSupport,R=(i,t)=>i,U={toAttribute(i,t){switch(t){case Boolean:i=i?Zt:null;break;case Object:case Array:i=i==null?i:JSON.stringify(i)}return i},fromAttribute(i,t){let e=i;switch(t){case Boolean:e=i!==null;break;case Number:e=i===null?null:Number(i);break;case Object:case Array:try{e=JSON.parse(i)}catch{e=null}}return e}},V=(i,t)=>!Bt(i,t),$t={attribute:!0,type:String,converter:U,reflect:!1,useDefault:!1,hasChanged:V};Symbol.metadata??=Symbol("metadata"),W.litPropertyMetadata??=new WeakMap;var $=class extends HTMLElement{static addInitializer(t){this._$Ei(),(this.l??=[]).push(t)}static get observedAttributes(){return this.finalize(),this._$Eh&&[...this._$Eh.keys()]}static createProperty(t,e=$t){if(e.state&&(e.attribute=!1),this._$Ei(),this.prototype.hasOwnProperty(t)&&((e=Object.create(e)).wrapped=!0),this.elementProperties.set(t,e),!e.noAccessor){let s=Symbol(),r=this.getPropertyDescriptor(t,s,e);r!==void 0&&Wt(this.prototype,t,r)}}static getPropertyDescriptor(t,e,s){let{get:r,set:n}=Vt(this.prototype,t)??{get(){return this[e]},set(o){this[e]=o}};return{get:r,set(o){let a=r?.call(this);n?.call(this,o),this.requestUpdate(t,a,s)},configurable:!0,enumerable:!0}}static getPropertyOptions(t){return this.elementProperties.get(t)??$t}static _$Ei(){if(this.hasOwnProperty(R("elementProperties")))return;let t=Kt(this);t.finalize(),t.l!==void 0&&(this.l=[...t.l]),this.elementProperties=new Map(t.elementProperties)}static finalize(){if(this.hasOwnProperty(R("finalized")))return;if(this.finalized=!0,this._$Ei(),this.hasOwnProperty(R("properties"))){let e=this.properties,s=[...Ft(e),...Jt(e)];for(let r of s)this.createProperty(r,e[r])}let t=this[Symbol.metadata];if(t!==null){let e=litPropertyMetadata.get(t);if(e!==void 0)for(let[s,r]of e)this.elementProperties.set(s,r)}this._$Eh=new Map;for(let[e,s]of this.elementProperties){let r=this._$Eu(e,s);r!==void 0&&this._$Eh.set(r,e)}this.elementStyles=this.finalizeStyles(this.styles)}static finalizeStyles(t){let e=[];if(Array.isArray(t)){let s=new Set(t.flat(1/0).reverse());for(let r of s)e.unshift(tt(r))}else t!==void 0&&e.push(tt(t));return e}static _$Eu(t,e){let s=e.attribute;return s===!1?void 0:typeof s=="string"?s:typeof t=="string"?t.toLowerCase():void 0}constructor(){super(),this._$Ep=void 0,this.isUpdatePending=!1,this.hasUpdated=!1,this._$Em=null,this._$Ev()}_$Ev(){this._$ES=new Promise(t=>this.enableUpdating=t),this._$AL=new Map,this._$E_(),this.requestUpdate(),this.constructor.l?.forEach(t=>t(this))}addController(t){(this._$EO??=new Set).add(t),this.renderRoot!==void 0&&this.isConnected&&t.hostConnected?.()}removeController(t){this._$EO?.delete(t)}_$E_(){let t=new Map,e=this.constructor.elementProperties;for(let s of e.keys())this.hasOwnProperty(s)&&(t.set(s,this[s]),delete this[s]);t.size>0&&(this._$Ep=t)}createRenderRoot(){let t=this.shadowRoot??this.attachShadow(this.constructor.shadowRootOptions);return ft(t,this.constructor.elementStyles),t}connectedCallback(){this.renderRoot??=this.createRenderRoot(),this.enableUpdating(!0),this._$EO?.forEach(t=>t.hostConnected?.())}enableUpdating(t){}disconnectedCallback(){this._$EO?.forEach(t=>t.hostDisconnected?.())}attributeChangedCallback(t,e,s){this._$AK(t,s)}_$ET(t,e){let s=this.constructor.elementProperties.get(t),r=this.constructor._$Eu(t,s);if(r!==void 0&&s.reflect===!0){let n=(s.converter?.toAttribute!==void 0?s.converter:U).toAttribute(e,s.type);this._$Em=t,n==null?this.removeAttribute(r):this.setAttribute(r,n),this._$Em=null}}_$AK(t,e){let s=this.constructor,r=s._$Eh.get(t);if(r!==void 0&&this._$Em!==r){let n=s.getPropertyOptions(r),o=typeof n.converter=="function"?{fromAttribute:n.converter}:n.converter?.fromAttribute!==void 0?n.converter:U;this._$Em=r;let a=o.fromAttribute(e,n.type);this[r]=a??this._$Ej?.get(r)??a,this._$Em=null}}requestUpdate(t,e,s,r=!1,n){if(t!==void 0){let o=this.constructor;if(r===!1&&(n=this[t]),s??=o.getPropertyOptions(t),!((s.hasChanged??V)(n,e)||s.useDefault&&s.reflect&&n===this._$Ej?.get(t)&&!this.hasAttribute(o._$Eu(t,s))))return;this.C(t,e,s)}this.isUpdatePending===!1&&(this._$ES=this._$EP())}C(t,e,{useDefault:s,reflect:r,wrapped:n},o){s&&!(this._$Ej??=new Map).has(t)&&(this._$Ej.set(t,o??e??this[t]),n!==!0||o!==void 0)||(this._$AL.has(t)||(this.hasUpdated||s||(e=void 0),this._$AL.set(t,e)),r===!0&&this._$Em!==t&&(this._$Eq??=new Set).add(t))}async _$EP(){this.isUpdatePending=!0;try{await this._$ES}catch(e){Promise.reject(e)}let t=this.scheduleUpdate();return t!=null&&await t,!this.isUpdatePending}scheduleUpdate(){return this.performUpdate()}performUpdate(){if(!this.isUpdatePending)return;if(!this.hasUpdated){if(this.renderRoot??=this.createRenderRoot(),this._$Ep){for(let[r,n]of this._$Ep)this[r]=n;this._$Ep=void 0}let s=this.constructor.elementProperties;if(s.size>0)for(let[r,n]of s){let{wrapped:o}=n,a=this[r];o!==!0||this._$AL.has(r)||a===void 0||this.C(r,void 0,n,a)}}let t=!1,e=this._$AL;try{t=this.shouldUpdate(e),t?(this.willUpdate(e),this._$EO?.forEach(s=>s.hostUpdate?.()),this.update(e)):this._$EM()}catch(s){throw t=!1,this._$EM(),s}t&&this._$AE(e)}willUpdate(t){}_$AE(t){this._$EO?.forEach(e=>e.hostUpdated?.()),this.hasUpdated||(this.hasUpdated=!0,this.firstUpdated(t)),this.updated(t)}_$EM(){this._$AL=new Map,this.isUpdatePending=!1}get updateComplete(){return this.getUpdateComplete()}getUpdateComplete(){return this._$ES}shouldUpdate(t){return!0}update(t){this._$Eq&&=this._$Eq.forEach(e=>this._$ET(e,this[e])),this._$EM()}updated(t){}firstUpdated(t){}};$.elementStyles=[],$.shadowRootOptions={mode:"open"},$[R("elementProperties")]=new Map,$[R("finalized")]=new Map,Yt?.({ReactiveElement:$}),(W.reactiveElementVersions??=[]).push("2.1.2");var at=globalThis,yt=i=>i,F=at.trustedTypes,_t=F?F.createPolicy("lit-html",{createHTML:i=>i}):void 0,St="$lit$",v=`lit$${Math.random().toFixed(9).slice(2)}$`,Et="?"+v,Gt=`<${Et}>`,E=document,k=()=>E.createComment(""),N=i=>i===null||typeof i!="object"&&typeof i!="function",ct=Array.isArray,Qt=i=>ct(i)||typeof i?.[Symbol.iterator]=="function",et=`[ 	
\f\r]`,M=/<(?:(!--|\/[^a-zA-Z])|(\/?[a-zA-Z][^>\s]*)|(\/?$))/g,vt=/-->/g,bt=/>/g,x=RegExp(`>|${et}(?:([^\\s"'>=/]+)(${et}*=${et}*(?:[^ 	
\f\r"'\`<>=]|("|')|))|$)`,"g"),At=/'/g,wt=/"/g,Ct=/^(?:script|style|textarea|title)$/i,lt=i=>(t,...e)=>({_$litType$:i,strings:t,values:e}),m=lt(1),me=lt(2),fe=lt(3),y=Symbol.for("lit-noChange"),h=Symbol.for("lit-nothing"),xt=new WeakMap,S=E.createTreeWalker(E,129);function Pt(i,t){if(!ct(i)||!i.hasOwnProperty("raw"))throw Error("invalid template strings array");return _t!==void 0?_t.createHTML(t):t}var Xt=(i,t)=>{let e=i.length-1,s=[],r,n=t===2?"<svg>":t===3?"<math>":"",o=M;for(let a=0;a<e;a++){let c=i[a],d,p,l=-1,f=0;for(;f<c.length&&(o.lastIndex=f,p=o.exec(c),p!==null);)f=o.lastIndex,o===M?p[1]==="!--"?o=vt:p[1]!==void 0?o=bt:p[2]!==void 0?(Ct.test(p[2])&&(r=RegExp("</"+p[2],"g")),o=x):p[3]!==void 0&&(o=x):o===x?p[0]===">"?(o=r??M,l=-1):p[1]===void 0?l=-2:(l=o.lastIndex-p[2].length,d=p[1],o=p[3]===void 0?x:p[3]==='"'?wt:At):o===wt||o===At?o=x:o===vt||o===bt?o=M:(o=x,r=void 0);let _=o===x&&i[a+1].startsWith("/>")?" ":"";n+=o===M?c+Gt:l>=0?(s.push(d),c.slice(0,l)+St+c.slice(l)+v+_):c+v+(l===-2?a:_)}return[Pt(i,n+(i[e]||"<?>")+(t===2?"</svg>":t===3?"</math>":"")),s]},L=class i{constructor({strings:t,_$litType$:e},s){let r;this.parts=[];let n=0,o=0,a=t.length-1,c=this.parts,[d,p]=Xt(t,e);if(this.el=i.createElement(d,s),S.currentNode=this.el.content,e===2||e===3){let l=this.el.content.firstChild;l.replaceWith(...l.childNodes)}for(;(r=S.nextNode())!==null&&c.length<a;){if(r.nodeType===1){if(r.hasAttributes())for(let l of r.getAttributeNames())if(l.endsWith(St)){let f=p[o++],_=r.getAttribute(l).split(v),I=/([.?@])?(.*)/.exec(f);c.push({type:1,index:n,name:I[2],strings:_,ctor:I[1]==="."?rt:I[1]==="?"?it:I[1]==="@"?nt:T}),r.removeAttribute(l)}else l.startsWith(v)&&(c.push({type:6,index:n}),r.removeAttribute(l));if(Ct.test(r.tagName)){let l=r.textContent.split(v),f=l.length-1;if(f>0){r.textContent=F?F.emptyScript:"";for(let _=0;_<f;_++)r.append(l[_],k()),S.nextNode(),c.push({type:2,index:++n});r.append(l[f],k())}}}else if(r.nodeType===8)if(r.data===Et)c.push({type:2,index:n});else{let l=-1;for(;(l=r.data.indexOf(v,l+1))!==-1;)c.push({type:7,index:n}),l+=v.length-1}n++}}static createElement(t,e){let s=E.createElement("template");return s.innerHTML=t,s}};function P(i,t,e=i,s){if(t===y)return t;let r=s!==void 0?e._$Co?.[s]:e._$Cl,n=N(t)?void 0:t._$litDirective$;return r?.constructor!==n&&(r?._$AO?.(!1),n===void 0?r=void 0:(r=new n(i),r._$AT(i,e,s)),s!==void 0?(e._$Co??=[])[s]=r:e._$Cl=r),r!==void 0&&(t=P(i,r._$AS(i,t.values),r,s)),t}var st=class{constructor(t,e){this._$AV=[],this._$AN=void 0,this._$AD=t,this._$AM=e}get parentNode(){return this._$AM.parentNode}get _$AU(){return this._$AM._$AU}u(t){let{el:{content:e},parts:s}=this._$AD,r=(t?.creationScope??E).importNode(e,!0);S.currentNode=r;let n=S.nextNode(),o=0,a=0,c=s[0];for(;c!==void 0;){if(o===c.index){let d;c.type===2?d=new D(n,n.nextSibling,this,t):c.type===1?d=new c.ctor(n,c.name,c.strings,this,t):c.type===6&&(d=new ot(n,this,t)),this._$AV.push(d),c=s[++a]}o!==c?.index&&(n=S.nextNode(),o++)}return S.currentNode=E,r}p(t){let e=0;for(let s of this._$AV)s!==void 0&&(s.strings!==void 0?(s._$AI(t,s,e),e+=s.strings.length-2):s._$AI(t[e])),e++}},D=class i{get _$AU(){return this._$AM?._$AU??this._$Cv}constructor(t,e,s,r){this.type=2,this._$AH=h,this._$AN=void 0,this._$AA=t,this._$AB=e,this._$AM=s,this.options=r,this._$Cv=r?.isConnected??!0}get parentNode(){let t=this._$AA.parentNode,e=this._$AM;return e!==void 0&&t?.nodeType===11&&(t=e.parentNode),t}get startNode(){return this._$AA}get endNode(){return this._$AB}_$AI(t,e=this){t=P(this,t,e),N(t)?t===h||t==null||t===""?(this._$AH!==h&&this._$AR(),this._$AH=h):t!==this._$AH&&t!==y&&this._(t):t._$litType$!==void 0?this.$(t):t.nodeType!==void 0?this.T(t):Qt(t)?this.k(t):this._(t)}O(t){return this._$AA.parentNode.insertBefore(t,this._$AB)}T(t){this._$AH!==t&&(this._$AR(),this._$AH=this.O(t))}_(t){this._$AH!==h&&N(this._$AH)?this._$AA.nextSibling.data=t:this.T(E.createTextNode(t)),this._$AH=t}$(t){let{values:e,_$litType$:s}=t,r=typeof s=="number"?this._$AC(t):(s.el===void 0&&(s.el=L.createElement(Pt(s.h,s.h[0]),this.options)),s);if(this._$AH?._$AD===r)this._$AH.p(e);else{let n=new st(r,this),o=n.u(this.options);n.p(e),this.T(o),this._$AH=n}}_$AC(t){let e=xt.get(t.strings);return e===void 0&&xt.set(t.strings,e=new L(t)),e}k(t){ct(this._$AH)||(this._$AH=[],this._$AR());let e=this._$AH,s,r=0;for(let n of t)r===e.length?e.push(s=new i(this.O(k()),this.O(k()),this,this.options)):s=e[r],s._$AI(n),r++;r<e.length&&(this._$AR(s&&s._$AB.nextSibling,r),e.length=r)}_$AR(t=this._$AA.nextSibling,e){for(this._$AP?.(!1,!0,e);t!==this._$AB;){let s=yt(t).nextSibling;yt(t).remove(),t=s}}setConnected(t){this._$AM===void 0&&(this._$Cv=t,this._$AP?.(t))}},T=class{get tagName(){return this.element.tagName}get _$AU(){return this._$AM._$AU}constructor(t,e,s,r,n){this.type=1,this._$AH=h,this._$AN=void 0,this.element=t,this.name=e,this._$AM=r,this.options=n,s.length>2||s[0]!==""||s[1]!==""?(this._$AH=Array(s.length-1).fill(new String),this.strings=s):this._$AH=h}_$AI(t,e=this,s,r){let n=this.strings,o=!1;if(n===void 0)t=P(this,t,e,0),o=!N(t)||t!==this._$AH&&t!==y,o&&(this._$AH=t);else{let a=t,c,d;for(t=n[0],c=0;c<n.length-1;c++)d=P(this,a[s+c],e,c),d===y&&(d=this._$AH[c]),o||=!N(d)||d!==this._$AH[c],d===h?t=h:t!==h&&(t+=(d??"")+n[c+1]),this._$AH[c]=d}o&&!r&&this.j(t)}j(t){t===h?this.element.removeAttribute(this.name):this.element.setAttribute(this.name,t??"")}},rt=class extends T{constructor(){super(...arguments),this.type=3}j(t){this.element[this.name]=t===h?void 0:t}},it=class extends T{constructor(){super(...arguments),this.type=4}j(t){this.element.toggleAttribute(this.name,!!t&&t!==h)}},nt=class extends T{constructor(t,e,s,r,n){super(t,e,s,r,n),this.type=5}_$AI(t,e=this){if((t=P(this,t,e,0)??h)===y)return;let s=this._$AH,r=t===h&&s!==h||t.capture!==s.capture||t.once!==s.once||t.passive!==s.passive,n=t!==h&&(s===h||r);r&&this.element.removeEventListener(this.name,this,s),n&&this.element.addEventListener(this.name,this,t),this._$AH=t}handleEvent(t){typeof this._$AH=="function"?this._$AH.call(this.options?.host??this.element,t):this._$AH.handleEvent(t)}},ot=class{constructor(t,e,s){this.element=t,this.type=6,this._$AN=void 0,this._$AM=e,this.options=s}get _$AU(){return this._$AM._$AU}_$AI(t){P(this,t)}};var te=at.litHtmlPolyfillSupport;te?.(L,D),(at.litHtmlVersions??=[]).push("3.3.3");var Tt=(i,t,e)=>{let s=e?.renderBefore??t,r=s._$litPart$;if(r===void 0){let n=e?.renderBefore??null;s._$litPart$=r=new D(t.insertBefore(k(),n),n,void 0,e??{})}return r._$AI(i),r};var ht=globalThis,u=class extends ${constructor(){super(...arguments),this.renderOptions={host:this},this._$Do=void 0}createRenderRoot(){let t=super.createRenderRoot();return this.renderOptions.renderBefore??=t.firstChild,t}update(t){let e=this.render();this.hasUpdated||(this.renderOptions.isConnected=this.isConnected),super.update(t),this._$Do=Tt(e,this.renderRoot,this.renderOptions)}connectedCallback(){super.connectedCallback(),this._$Do?.setConnected(!0)}disconnectedCallback(){super.disconnectedCallback(),this._$Do?.setConnected(!1)}render(){return y}};u._$litElement$=!0,u.finalized=!0,ht.litElementHydrateSupport?.({LitElement:u});var ee=ht.litElementPolyfillSupport;ee?.({LitElement:u});(ht.litElementVersions??=[]).push("4.2.2");var se={attribute:!0,type:String,converter:U,reflect:!1,hasChanged:V},re=(i=se,t,e)=>{let{kind:s,metadata:r}=e,n=globalThis.litPropertyMetadata.get(r);if(n===void 0&&globalThis.litPropertyMetadata.set(r,n=new Map),s==="setter"&&((i=Object.create(i)).wrapped=!0),n.set(e.name,i),s==="accessor"){let{name:o}=e;return{set(a){let c=t.get.call(this);t.set.call(this,a),this.requestUpdate(o,c,i,!0,a)},init(a){return a!==void 0&&this.C(o,void 0,i,a),a}}}if(s==="setter"){let{name:o}=e;return function(a){let c=this[o];t.call(this,a),this.requestUpdate(o,c,i,!0,a)}}throw Error("Unsupported decorator location: "+s)};function b(i){return(t,e)=>typeof e=="object"?re(i,t,e):((s,r,n)=>{let o=r.hasOwnProperty(n);return r.constructor.createProperty(n,s),o?Object.getOwnPropertyDescriptor(r,n):void 0})(i,t,e)}function j(i){return b({...i,state:!0,attribute:!1})}var Ot={ATTRIBUTE:1,CHILD:2,PROPERTY:3,BOOLEAN_ATTRIBUTE:4,EVENT:5,ELEMENT:6},Ht=i=>(...t)=>({_$litDirective$:i,values:t}),K=class{constructor(t){}get _$AU(){return this._$AM._$AU}_$AT(t,e,s){this._$Ct=t,this._$AM=e,this._$Ci=s}_$AS(t,e){return this.update(t,e)}update(t,e){return this.render(...e)}};var Rt="important",ie=" !"+Rt,Ut=Ht(class extends K{constructor(i){if(super(i),i.type!==Ot.ATTRIBUTE||i.name!=="style"||i.strings?.length>2)throw Error("The `styleMap` directive must be used in the `style` attribute and must be the only part in the attribute.")}render(i){return Object.keys(i).reduce((t,e)=>{let s=i[e];return s==null?t:t+`${e=e.includes("-")?e:e.replace(/(?:^(webkit|moz|ms|o)|)(?=[A-Z])/g,"-$&").toLowerCase()}:${s};`},"")}update(i,[t]){let{style:e}=i.element;if(this.ft===void 0)return this.ft=new Set(Object.keys(t)),this.render(t);for(let s of this.ft)t[s]==null&&(this.ft.delete(s),s.includes("-")?e.removeProperty(s):e[s]=null);for(let s in t){let r=t[s];if(r!=null){this.ft.add(s);let n=typeof r=="string"&&r.endsWith(ie);s.includes("-")||n?e.setProperty(s,n?r.slice(0,-11):r,n?Rt:""):e[s]=r}}return y}});async function Mt(i,t,e){let s=await i.fetchWithAuth(t,e);if(s.ok)return s;let r=await s.json().catch(()=>{});throw new Error(r?.message??`Home Assistant answered ${s.status} ${s.statusText}`)}var Z=class extends u{constructor(){super(...arguments);this.problem=""}async attempt(e){this.problem="";try{return await e(),!0}catch(s){return this.problem=s instanceof Error?s.message:"Home Assistant cannot be reached",!1}}renderProblem(){return this.problem?m`<p role="alert">That did not work: ${this.problem}.</p>`:h}};g([b({attribute:!1,hasChanged:(e,s)=>s===void 0})],Z.prototype,"hass",2),g([j()],Z.prototype,"problem",2);function Y(i,t){let e=()=>customElements.get(i)??customElements.define(i,t);customElements.get("home-assistant")?e():customElements.whenDefined("home-assistant").then(e)}var kt=["blue","deep-orange","green","purple","teal","pink","amber","indigo","brown","cyan"],Nt=i=>`var(--${kt[i%kt.length]}-color)`,G=w`
  :host {
    display: block;
    color: var(--primary-text-color);
  }
  ha-card {
    display: block;
    padding: 16px;
    margin-bottom: 12px;
  }
  h2 {
    margin: 0 0 8px;
    font-size: 18px;
    font-weight: 500;
    overflow-wrap: anywhere;
  }
  p {
    margin: 8px 0;
  }
  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .quiet {
    color: var(--secondary-text-color);
  }
  .row {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;
  }
  .grow {
    flex: 1;
  }
  [role="alert"] {
    padding: 8px 12px;
    border-inline-start: 4px solid var(--error-color);
    background: var(--card-background-color);
  }
  button,
  input,
  select {
    box-sizing: border-box;
    min-height: 40px;
    max-width: 100%;
    padding: 0 12px;
    border: 1px solid var(--divider-color);
    border-radius: 8px;
    background: var(--card-background-color);
    color: inherit;
    font: inherit;
  }
  button {
    min-width: 40px;
    border-radius: 20px;
    color: var(--primary-color);
    font-weight: 500;
    cursor: pointer;
  }
  button.main {
    border-color: transparent;
    background: var(--primary-color);
    color: var(--text-primary-color);
  }
  button:disabled {
    opacity: 0.4;
    cursor: default;
  }
  :focus-visible {
    outline: 2px solid var(--primary-text-color);
    outline-offset: 1px;
  }
`;var Lt=new Map;function dt(i,t,e,s){let r={...e,timeZone:i.config.time_zone},n=JSON.stringify([t,r]),o=Lt.get(n)??new Intl.DateTimeFormat(t,r);return Lt.set(n,o),o.format(s*1e3)}function Dt(i,t){let e={12:"h12",24:"h23"}[i.locale.time_format];return dt(i,i.locale.language,{hour:"numeric",minute:"2-digit",hourCycle:e},t)}var jt=(i,{start:t,end:e})=>`${Dt(i,t)} to ${Dt(i,e)}`;var C=i=>Date.parse(i)/1e3,A=()=>Date.now()/1e3,ne=(i,t)=>dt(i,"sv",{dateStyle:"short"},t),oe=(i,t)=>dt(i,"sv",{timeStyle:"short"},t);function qt(i,t,e){let s=(n,o)=>C(`${ne(i,n)}T${o}Z`),r=n=>n+s(e,t)-s(n,oe(i,n));return r(r(Math.floor(e/60)*60))}function q(i){let t=Math.floor(i/60);return t<1?"under a minute":t<60?`${t} min`:`${Math.floor(t/60)} h ${t%60} min`}var pt=(i,t,e)=>Object.values(i.entities).filter(s=>s.platform==="meanwhile"&&s.translation_key===e&&s.entity_id.startsWith(`${t}.`)),Q=class extends u{connectedCallback(){super.connectedCallback(),this.timer=window.setInterval(()=>this.requestUpdate(),15e3)}disconnectedCallback(){super.disconnectedCallback(),window.clearInterval(this.timer)}render(){let t=pt(this.hass,"sensor","activity").flatMap(s=>{let r=this.hass.states[s.entity_id];return r?[{name:s.name??r.attributes.friendly_name,state:r}]:[]}),e=t.filter(({state:s})=>s.state==="active"||s.state==="paused");if(!e.length){let s=t.some(({state:r})=>r.state==="idle");return m`<p class="quiet">${s?"Nothing is going on.":"Meanwhile is not recognising just now."}</p>`}return m`<ul>
      ${e.map(({name:s,state:r})=>m`<li class=${r.state}>
            <ha-icon icon=${r.state==="active"?"mdi:play-circle":"mdi:pause-circle"}></ha-icon>
            <div><b>${s}</b><br /><span class="quiet">${ae(r)}</span></div>
          </li>`)}
    </ul>`}static{this.styles=[G,w`
      li {
        display: flex;
        align-items: center;
        gap: 12px;
        padding: 6px 0;
        overflow-wrap: anywhere;
      }
      b {
        font-weight: 500;
      }
      ha-icon {
        --mdc-icon-size: 32px;
        color: var(--primary-color);
      }
      .paused ha-icon {
        color: var(--warning-color);
      }
    `]}};g([b({attribute:!1})],Q.prototype,"hass",2);function ae({state:i,attributes:t,last_changed:e}){let s=q(A()-C(t.started??e)),r=i==="active"?`Active, ${s} so far`:`Paused for ${q(A()-C(e))}, ${s} since it started`;return t.area?`${r} \xB7 ${t.area}`:r}Y("meanwhile-now",Q);var ce=300,O=class extends u{constructor(){super(...arguments);this.heading="";this.today=[];this.fetchedAt=0;this.midnight=0}setConfig(e){this.heading=e.title??"Meanwhile"}getCardSize(){return 5}willUpdate(){this.hass&&A()-this.fetchedAt>ce&&this.fetchToday(this.hass)}async fetchToday(e){let[s]=pt(e,"calendar","timeline");if(!s)return;this.fetchedAt=A(),this.midnight=qt(e,"00:00",A());let[r,n]=[this.midnight,A()+1].map(a=>new Date(a*1e3).toISOString()),o=await Mt(e,`/api/calendars/${s.entity_id}?start=${r}&end=${n}`).catch(()=>null);this.today=(await o?.json()??[]).map(a=>({activity:a.summary,start:Math.max(C(a.start.dateTime),this.midnight),end:C(a.end.dateTime)}))}render(){let e=this.hass;if(!e)return h;let s=[...new Set(this.today.map(r=>r.activity))].sort();return m`<ha-card>
      <h2>${this.heading}</h2>
      <meanwhile-now .hass=${e}></meanwhile-now>
      ${s.length?m`<p class="quiet">Today</p>
              <div class="today">${s.map((r,n)=>this.renderLane(e,r,Nt(n)))}</div>`:h}
    </ha-card>`}renderLane(e,s,r){let n=this.today.filter(a=>a.activity===s),o=a=>`${a/864}%`;return m`<span>${s}</span>
      <div class="lane">
        ${n.map(a=>{let c={background:r,left:o(a.start-this.midnight),width:o(a.end-a.start)};return m`<i style=${Ut(c)} title=${jt(e,a)}></i>`})}
      </div>
      <span class="quiet">${q(n.reduce((a,c)=>a+c.end-c.start,0))}</span>`}static{this.styles=[G,w`
      ha-card {
        margin: 0;
      }
      .today {
        display: grid;
        grid-template-columns: fit-content(35%) 1fr auto;
        align-items: center;
        gap: 6px 10px;
        overflow-wrap: anywhere;
      }
      .lane {
        position: relative;
        height: 14px;
        overflow: hidden;
        border-radius: 4px;
        background: var(--secondary-background-color);
      }
      i {
        position: absolute;
        height: 100%;
        min-width: 2px;
      }
    `]}};g([b({attribute:!1})],O.prototype,"hass",2),g([j()],O.prototype,"heading",2),g([j()],O.prototype,"today",2);Y("meanwhile-card",O);(window.customCards??=[]).push({type:"meanwhile-card",name:"Meanwhile",description:"What is going on now, and today.",preview:!0});
/*! Bundled license information:

@lit/reactive-element/css-tag.js:
  (**
   * @license
   * Copyright 2019 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

@lit/reactive-element/reactive-element.js:
lit-html/lit-html.js:
lit-element/lit-element.js:
@lit/reactive-element/decorators/custom-element.js:
@lit/reactive-element/decorators/property.js:
@lit/reactive-element/decorators/state.js:
@lit/reactive-element/decorators/event-options.js:
@lit/reactive-element/decorators/base.js:
@lit/reactive-element/decorators/query.js:
@lit/reactive-element/decorators/query-all.js:
@lit/reactive-element/decorators/query-async.js:
@lit/reactive-element/decorators/query-assigned-nodes.js:
lit-html/directive.js:
  (**
   * @license
   * Copyright 2017 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

lit-html/is-server.js:
  (**
   * @license
   * Copyright 2022 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

@lit/reactive-element/decorators/query-assigned-elements.js:
  (**
   * @license
   * Copyright 2021 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

lit-html/directives/style-map.js:
  (**
   * @license
   * Copyright 2018 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)
*/
