var ps=Object.defineProperty;var us=Object.getOwnPropertyDescriptor;var h=(r,e,t,s)=>{for(var i=s>1?void 0:s?us(e,t):e,n=r.length-1,o;n>=0;n--)(o=r[n])&&(i=(s?o(e,t,i):o(i))||i);return s&&i&&ps(e,t,i),i};var Se=globalThis,Te=Se.ShadowRoot&&(Se.ShadyCSS===void 0||Se.ShadyCSS.nativeShadow)&&"adoptedStyleSheets"in Document.prototype&&"replace"in CSSStyleSheet.prototype,Ze=Symbol(),bt=new WeakMap,ue=class{constructor(e,t,s){if(this._$cssResult$=!0,s!==Ze)throw Error("CSSResult is not constructable. Use `unsafeCSS` or `css` instead.");this.cssText=e,this.t=t}get styleSheet(){let e=this.o,t=this.t;if(Te&&e===void 0){let s=t!==void 0&&t.length===1;s&&(e=bt.get(t)),e===void 0&&((this.o=e=new CSSStyleSheet).replaceSync(this.cssText),s&&bt.set(t,e))}return e}toString(){return this.cssText}},$t=r=>new ue(typeof r=="string"?r:r+"",void 0,Ze),$=(r,...e)=>{let t=r.length===1?r[0]:e.reduce((s,i,n)=>s+(o=>{if(o._$cssResult$===!0)return o.cssText;if(typeof o=="number")return o;throw Error("Value passed to 'css' function must be a 'css' function result: "+o+". Use 'unsafeCSS' to pass non-literal values, but take care to ensure page security.")})(i)+r[n+1],r[0]);return new ue(t,r,Ze)},wt=(r,e)=>{if(Te)r.adoptedStyleSheets=e.map(t=>t instanceof CSSStyleSheet?t:t.styleSheet);else for(let t of e){let s=document.createElement("style"),i=Se.litNonce;i!==void 0&&s.setAttribute("nonce",i),s.textContent=t.cssText,r.appendChild(s)}},Je=Te?r=>r:r=>r instanceof CSSStyleSheet?(e=>{let t="";for(let s of e.cssRules)t+=s.cssText;return $t(t)})(r):r;var{is:ms,defineProperty:fs,getOwnPropertyDescriptor:gs,getOwnPropertyNames:vs,getOwnPropertySymbols:ys,getPrototypeOf:bs}=Object,Ce=globalThis,xt=Ce.trustedTypes,$s=xt?xt.emptyScript:"",ws=Ce.reactiveElementPolyfillSupport,me=(r,e)=>r,fe={toAttribute(r,e){switch(e){case Boolean:r=r?$s:null;break;case Object:case Array:r=r==null?r:JSON.stringify(r)}return r},fromAttribute(r,e){let t=r;switch(e){case Boolean:t=r!==null;break;case Number:t=r===null?null:Number(r);break;case Object:case Array:try{t=JSON.parse(r)}catch{t=null}}return t}},De=(r,e)=>!ms(r,e),_t={attribute:!0,type:String,converter:fe,reflect:!1,useDefault:!1,hasChanged:De};Symbol.metadata??=Symbol("metadata"),Ce.litPropertyMetadata??=new WeakMap;var L=class extends HTMLElement{static addInitializer(e){this._$Ei(),(this.l??=[]).push(e)}static get observedAttributes(){return this.finalize(),this._$Eh&&[...this._$Eh.keys()]}static createProperty(e,t=_t){if(t.state&&(t.attribute=!1),this._$Ei(),this.prototype.hasOwnProperty(e)&&((t=Object.create(t)).wrapped=!0),this.elementProperties.set(e,t),!t.noAccessor){let s=Symbol(),i=this.getPropertyDescriptor(e,s,t);i!==void 0&&fs(this.prototype,e,i)}}static getPropertyDescriptor(e,t,s){let{get:i,set:n}=gs(this.prototype,e)??{get(){return this[t]},set(o){this[t]=o}};return{get:i,set(o){let l=i?.call(this);n?.call(this,o),this.requestUpdate(e,l,s)},configurable:!0,enumerable:!0}}static getPropertyOptions(e){return this.elementProperties.get(e)??_t}static _$Ei(){if(this.hasOwnProperty(me("elementProperties")))return;let e=bs(this);e.finalize(),e.l!==void 0&&(this.l=[...e.l]),this.elementProperties=new Map(e.elementProperties)}static finalize(){if(this.hasOwnProperty(me("finalized")))return;if(this.finalized=!0,this._$Ei(),this.hasOwnProperty(me("properties"))){let t=this.properties,s=[...vs(t),...ys(t)];for(let i of s)this.createProperty(i,t[i])}let e=this[Symbol.metadata];if(e!==null){let t=litPropertyMetadata.get(e);if(t!==void 0)for(let[s,i]of t)this.elementProperties.set(s,i)}this._$Eh=new Map;for(let[t,s]of this.elementProperties){let i=this._$Eu(t,s);i!==void 0&&this._$Eh.set(i,t)}this.elementStyles=this.finalizeStyles(this.styles)}static finalizeStyles(e){let t=[];if(Array.isArray(e)){let s=new Set(e.flat(1/0).reverse());for(let i of s)t.unshift(Je(i))}else e!==void 0&&t.push(Je(e));return t}static _$Eu(e,t){let s=t.attribute;return s===!1?void 0:typeof s=="string"?s:typeof e=="string"?e.toLowerCase():void 0}constructor(){super(),this._$Ep=void 0,this.isUpdatePending=!1,this.hasUpdated=!1,this._$Em=null,this._$Ev()}_$Ev(){this._$ES=new Promise(e=>this.enableUpdating=e),this._$AL=new Map,this._$E_(),this.requestUpdate(),this.constructor.l?.forEach(e=>e(this))}addController(e){(this._$EO??=new Set).add(e),this.renderRoot!==void 0&&this.isConnected&&e.hostConnected?.()}removeController(e){this._$EO?.delete(e)}_$E_(){let e=new Map,t=this.constructor.elementProperties;for(let s of t.keys())this.hasOwnProperty(s)&&(e.set(s,this[s]),delete this[s]);e.size>0&&(this._$Ep=e)}createRenderRoot(){let e=this.shadowRoot??this.attachShadow(this.constructor.shadowRootOptions);return wt(e,this.constructor.elementStyles),e}connectedCallback(){this.renderRoot??=this.createRenderRoot(),this.enableUpdating(!0),this._$EO?.forEach(e=>e.hostConnected?.())}enableUpdating(e){}disconnectedCallback(){this._$EO?.forEach(e=>e.hostDisconnected?.())}attributeChangedCallback(e,t,s){this._$AK(e,s)}_$ET(e,t){let s=this.constructor.elementProperties.get(e),i=this.constructor._$Eu(e,s);if(i!==void 0&&s.reflect===!0){let n=(s.converter?.toAttribute!==void 0?s.converter:fe).toAttribute(t,s.type);this._$Em=e,n==null?this.removeAttribute(i):this.setAttribute(i,n),this._$Em=null}}_$AK(e,t){let s=this.constructor,i=s._$Eh.get(e);if(i!==void 0&&this._$Em!==i){let n=s.getPropertyOptions(i),o=typeof n.converter=="function"?{fromAttribute:n.converter}:n.converter?.fromAttribute!==void 0?n.converter:fe;this._$Em=i;let l=o.fromAttribute(t,n.type);this[i]=l??this._$Ej?.get(i)??l,this._$Em=null}}requestUpdate(e,t,s,i=!1,n){if(e!==void 0){let o=this.constructor;if(i===!1&&(n=this[e]),s??=o.getPropertyOptions(e),!((s.hasChanged??De)(n,t)||s.useDefault&&s.reflect&&n===this._$Ej?.get(e)&&!this.hasAttribute(o._$Eu(e,s))))return;this.C(e,t,s)}this.isUpdatePending===!1&&(this._$ES=this._$EP())}C(e,t,{useDefault:s,reflect:i,wrapped:n},o){s&&!(this._$Ej??=new Map).has(e)&&(this._$Ej.set(e,o??t??this[e]),n!==!0||o!==void 0)||(this._$AL.has(e)||(this.hasUpdated||s||(t=void 0),this._$AL.set(e,t)),i===!0&&this._$Em!==e&&(this._$Eq??=new Set).add(e))}async _$EP(){this.isUpdatePending=!0;try{await this._$ES}catch(t){Promise.reject(t)}let e=this.scheduleUpdate();return e!=null&&await e,!this.isUpdatePending}scheduleUpdate(){return this.performUpdate()}performUpdate(){if(!this.isUpdatePending)return;if(!this.hasUpdated){if(this.renderRoot??=this.createRenderRoot(),this._$Ep){for(let[i,n]of this._$Ep)this[i]=n;this._$Ep=void 0}let s=this.constructor.elementProperties;if(s.size>0)for(let[i,n]of s){let{wrapped:o}=n,l=this[i];o!==!0||this._$AL.has(i)||l===void 0||this.C(i,void 0,n,l)}}let e=!1,t=this._$AL;try{e=this.shouldUpdate(t),e?(this.willUpdate(t),this._$EO?.forEach(s=>s.hostUpdate?.()),this.update(t)):this._$EM()}catch(s){throw e=!1,this._$EM(),s}e&&this._$AE(t)}willUpdate(e){}_$AE(e){this._$EO?.forEach(t=>t.hostUpdated?.()),this.hasUpdated||(this.hasUpdated=!0,this.firstUpdated(e)),this.updated(e)}_$EM(){this._$AL=new Map,this.isUpdatePending=!1}get updateComplete(){return this.getUpdateComplete()}getUpdateComplete(){return this._$ES}shouldUpdate(e){return!0}update(e){this._$Eq&&=this._$Eq.forEach(t=>this._$ET(t,this[t])),this._$EM()}updated(e){}firstUpdated(e){}};L.elementStyles=[],L.shadowRootOptions={mode:"open"},L[me("elementProperties")]=new Map,L[me("finalized")]=new Map,ws?.({ReactiveElement:L}),(Ce.reactiveElementVersions??=[]).push("2.1.2");var tt=globalThis,Et=r=>r,Pe=tt.trustedTypes,At=Pe?Pe.createPolicy("lit-html",{createHTML:r=>r}):void 0,st="$lit$",U=`lit$${Math.random().toFixed(9).slice(2)}$`,rt="?"+U,xs=`<${rt}>`,V=document,ve=()=>V.createComment(""),ye=r=>r===null||typeof r!="object"&&typeof r!="function",it=Array.isArray,Pt=r=>it(r)||typeof r?.[Symbol.iterator]=="function",et=`[ 	
\f\r]`,ge=/<(?:(!--|\/[^a-zA-Z])|(\/?[a-zA-Z][^>\s]*)|(\/?$))/g,kt=/-->/g,St=/>/g,K=RegExp(`>|${et}(?:([^\\s"'>=/]+)(${et}*=${et}*(?:[^ 	
\f\r"'\`<>=]|("|')|))|$)`,"g"),Tt=/'/g,Ct=/"/g,Mt=/^(?:script|style|textarea|title)$/i,nt=r=>(e,...t)=>({_$litType$:r,strings:e,values:t}),d=nt(1),Rt=nt(2),dr=nt(3),w=Symbol.for("lit-noChange"),p=Symbol.for("lit-nothing"),Dt=new WeakMap,G=V.createTreeWalker(V,129);function Ot(r,e){if(!it(r)||!r.hasOwnProperty("raw"))throw Error("invalid template strings array");return At!==void 0?At.createHTML(e):e}var Ht=(r,e)=>{let t=r.length-1,s=[],i,n=e===2?"<svg>":e===3?"<math>":"",o=ge;for(let l=0;l<t;l++){let a=r[l],u,m,c=-1,g=0;for(;g<a.length&&(o.lastIndex=g,m=o.exec(a),m!==null);)g=o.lastIndex,o===ge?m[1]==="!--"?o=kt:m[1]!==void 0?o=St:m[2]!==void 0?(Mt.test(m[2])&&(i=RegExp("</"+m[2],"g")),o=K):m[3]!==void 0&&(o=K):o===K?m[0]===">"?(o=i??ge,c=-1):m[1]===void 0?c=-2:(c=o.lastIndex-m[2].length,u=m[1],o=m[3]===void 0?K:m[3]==='"'?Ct:Tt):o===Ct||o===Tt?o=K:o===kt||o===St?o=ge:(o=K,i=void 0);let f=o===K&&r[l+1].startsWith("/>")?" ":"";n+=o===ge?a+xs:c>=0?(s.push(u),a.slice(0,c)+st+a.slice(c)+U+f):a+U+(c===-2?l:f)}return[Ot(r,n+(r[t]||"<?>")+(e===2?"</svg>":e===3?"</math>":"")),s]},be=class r{constructor({strings:e,_$litType$:t},s){let i;this.parts=[];let n=0,o=0,l=e.length-1,a=this.parts,[u,m]=Ht(e,t);if(this.el=r.createElement(u,s),G.currentNode=this.el.content,t===2||t===3){let c=this.el.content.firstChild;c.replaceWith(...c.childNodes)}for(;(i=G.nextNode())!==null&&a.length<l;){if(i.nodeType===1){if(i.hasAttributes())for(let c of i.getAttributeNames())if(c.endsWith(st)){let g=m[o++],f=i.getAttribute(c).split(U),y=/([.?@])?(.*)/.exec(g);a.push({type:1,index:n,name:y[2],strings:f,ctor:y[1]==="."?Re:y[1]==="?"?Oe:y[1]==="@"?He:Y}),i.removeAttribute(c)}else c.startsWith(U)&&(a.push({type:6,index:n}),i.removeAttribute(c));if(Mt.test(i.tagName)){let c=i.textContent.split(U),g=c.length-1;if(g>0){i.textContent=Pe?Pe.emptyScript:"";for(let f=0;f<g;f++)i.append(c[f],ve()),G.nextNode(),a.push({type:2,index:++n});i.append(c[g],ve())}}}else if(i.nodeType===8)if(i.data===rt)a.push({type:2,index:n});else{let c=-1;for(;(c=i.data.indexOf(U,c+1))!==-1;)a.push({type:7,index:n}),c+=U.length-1}n++}}static createElement(e,t){let s=V.createElement("template");return s.innerHTML=e,s}};function W(r,e,t=r,s){if(e===w)return e;let i=s!==void 0?t._$Co?.[s]:t._$Cl,n=ye(e)?void 0:e._$litDirective$;return i?.constructor!==n&&(i?._$AO?.(!1),n===void 0?i=void 0:(i=new n(r),i._$AT(r,t,s)),s!==void 0?(t._$Co??=[])[s]=i:t._$Cl=i),i!==void 0&&(e=W(r,i._$AS(r,e.values),i,s)),e}var Me=class{constructor(e,t){this._$AV=[],this._$AN=void 0,this._$AD=e,this._$AM=t}get parentNode(){return this._$AM.parentNode}get _$AU(){return this._$AM._$AU}u(e){let{el:{content:t},parts:s}=this._$AD,i=(e?.creationScope??V).importNode(t,!0);G.currentNode=i;let n=G.nextNode(),o=0,l=0,a=s[0];for(;a!==void 0;){if(o===a.index){let u;a.type===2?u=new oe(n,n.nextSibling,this,e):a.type===1?u=new a.ctor(n,a.name,a.strings,this,e):a.type===6&&(u=new Be(n,this,e)),this._$AV.push(u),a=s[++l]}o!==a?.index&&(n=G.nextNode(),o++)}return G.currentNode=V,i}p(e){let t=0;for(let s of this._$AV)s!==void 0&&(s.strings!==void 0?(s._$AI(e,s,t),t+=s.strings.length-2):s._$AI(e[t])),t++}},oe=class r{get _$AU(){return this._$AM?._$AU??this._$Cv}constructor(e,t,s,i){this.type=2,this._$AH=p,this._$AN=void 0,this._$AA=e,this._$AB=t,this._$AM=s,this.options=i,this._$Cv=i?.isConnected??!0}get parentNode(){let e=this._$AA.parentNode,t=this._$AM;return t!==void 0&&e?.nodeType===11&&(e=t.parentNode),e}get startNode(){return this._$AA}get endNode(){return this._$AB}_$AI(e,t=this){e=W(this,e,t),ye(e)?e===p||e==null||e===""?(this._$AH!==p&&this._$AR(),this._$AH=p):e!==this._$AH&&e!==w&&this._(e):e._$litType$!==void 0?this.$(e):e.nodeType!==void 0?this.T(e):Pt(e)?this.k(e):this._(e)}O(e){return this._$AA.parentNode.insertBefore(e,this._$AB)}T(e){this._$AH!==e&&(this._$AR(),this._$AH=this.O(e))}_(e){this._$AH!==p&&ye(this._$AH)?this._$AA.nextSibling.data=e:this.T(V.createTextNode(e)),this._$AH=e}$(e){let{values:t,_$litType$:s}=e,i=typeof s=="number"?this._$AC(e):(s.el===void 0&&(s.el=be.createElement(Ot(s.h,s.h[0]),this.options)),s);if(this._$AH?._$AD===i)this._$AH.p(t);else{let n=new Me(i,this),o=n.u(this.options);n.p(t),this.T(o),this._$AH=n}}_$AC(e){let t=Dt.get(e.strings);return t===void 0&&Dt.set(e.strings,t=new be(e)),t}k(e){it(this._$AH)||(this._$AH=[],this._$AR());let t=this._$AH,s,i=0;for(let n of e)i===t.length?t.push(s=new r(this.O(ve()),this.O(ve()),this,this.options)):s=t[i],s._$AI(n),i++;i<t.length&&(this._$AR(s&&s._$AB.nextSibling,i),t.length=i)}_$AR(e=this._$AA.nextSibling,t){for(this._$AP?.(!1,!0,t);e!==this._$AB;){let s=Et(e).nextSibling;Et(e).remove(),e=s}}setConnected(e){this._$AM===void 0&&(this._$Cv=e,this._$AP?.(e))}},Y=class{get tagName(){return this.element.tagName}get _$AU(){return this._$AM._$AU}constructor(e,t,s,i,n){this.type=1,this._$AH=p,this._$AN=void 0,this.element=e,this.name=t,this._$AM=i,this.options=n,s.length>2||s[0]!==""||s[1]!==""?(this._$AH=Array(s.length-1).fill(new String),this.strings=s):this._$AH=p}_$AI(e,t=this,s,i){let n=this.strings,o=!1;if(n===void 0)e=W(this,e,t,0),o=!ye(e)||e!==this._$AH&&e!==w,o&&(this._$AH=e);else{let l=e,a,u;for(e=n[0],a=0;a<n.length-1;a++)u=W(this,l[s+a],t,a),u===w&&(u=this._$AH[a]),o||=!ye(u)||u!==this._$AH[a],u===p?e=p:e!==p&&(e+=(u??"")+n[a+1]),this._$AH[a]=u}o&&!i&&this.j(e)}j(e){e===p?this.element.removeAttribute(this.name):this.element.setAttribute(this.name,e??"")}},Re=class extends Y{constructor(){super(...arguments),this.type=3}j(e){this.element[this.name]=e===p?void 0:e}},Oe=class extends Y{constructor(){super(...arguments),this.type=4}j(e){this.element.toggleAttribute(this.name,!!e&&e!==p)}},He=class extends Y{constructor(e,t,s,i,n){super(e,t,s,i,n),this.type=5}_$AI(e,t=this){if((e=W(this,e,t,0)??p)===w)return;let s=this._$AH,i=e===p&&s!==p||e.capture!==s.capture||e.once!==s.once||e.passive!==s.passive,n=e!==p&&(s===p||i);i&&this.element.removeEventListener(this.name,this,s),n&&this.element.addEventListener(this.name,this,e),this._$AH=e}handleEvent(e){typeof this._$AH=="function"?this._$AH.call(this.options?.host??this.element,e):this._$AH.handleEvent(e)}},Be=class{constructor(e,t,s){this.element=e,this.type=6,this._$AN=void 0,this._$AM=t,this.options=s}get _$AU(){return this._$AM._$AU}_$AI(e){W(this,e)}},Bt={M:st,P:U,A:rt,C:1,L:Ht,R:Me,D:Pt,V:W,I:oe,H:Y,N:Oe,U:He,B:Re,F:Be},_s=tt.litHtmlPolyfillSupport;_s?.(be,oe),(tt.litHtmlVersions??=[]).push("3.3.3");var Lt=(r,e,t)=>{let s=t?.renderBefore??e,i=s._$litPart$;if(i===void 0){let n=t?.renderBefore??null;s._$litPart$=i=new oe(e.insertBefore(ve(),n),n,void 0,t??{})}return i._$AI(r),i};var ot=globalThis,A=class extends L{constructor(){super(...arguments),this.renderOptions={host:this},this._$Do=void 0}createRenderRoot(){let e=super.createRenderRoot();return this.renderOptions.renderBefore??=e.firstChild,e}update(e){let t=this.render();this.hasUpdated||(this.renderOptions.isConnected=this.isConnected),super.update(e),this._$Do=Lt(t,this.renderRoot,this.renderOptions)}connectedCallback(){super.connectedCallback(),this._$Do?.setConnected(!0)}disconnectedCallback(){super.disconnectedCallback(),this._$Do?.setConnected(!1)}render(){return w}};A._$litElement$=!0,A.finalized=!0,ot.litElementHydrateSupport?.({LitElement:A});var Es=ot.litElementPolyfillSupport;Es?.({LitElement:A});(ot.litElementVersions??=[]).push("4.2.2");var As={attribute:!0,type:String,converter:fe,reflect:!1,hasChanged:De},ks=(r=As,e,t)=>{let{kind:s,metadata:i}=t,n=globalThis.litPropertyMetadata.get(i);if(n===void 0&&globalThis.litPropertyMetadata.set(i,n=new Map),s==="setter"&&((r=Object.create(r)).wrapped=!0),n.set(t.name,r),s==="accessor"){let{name:o}=t;return{set(l){let a=e.get.call(this);e.set.call(this,l),this.requestUpdate(o,a,r,!0,l)},init(l){return l!==void 0&&this.C(o,void 0,r,l),l}}}if(s==="setter"){let{name:o}=t;return function(l){let a=this[o];e.call(this,l),this.requestUpdate(o,a,r,!0,l)}}throw Error("Unsupported decorator location: "+s)};function v(r){return(e,t)=>typeof t=="object"?ks(r,e,t):((s,i,n)=>{let o=i.hasOwnProperty(n);return i.constructor.createProperty(n,s),o?Object.getOwnPropertyDescriptor(i,n):void 0})(r,e,t)}function b(r){return v({...r,state:!0,attribute:!1})}var X=(r,e,t)=>(t.configurable=!0,t.enumerable=!0,Reflect.decorate&&typeof e!="object"&&Object.defineProperty(r,e,t),t);function I(r,e){return(t,s,i)=>{let n=o=>o.renderRoot?.querySelector(r)??null;if(e){let{get:o,set:l}=typeof s=="object"?t:i??(()=>{let a=Symbol();return{get(){return this[a]},set(u){this[a]=u}}})();return X(t,s,{get(){let a=o.call(this);return a===void 0&&(a=n(this),(a!==null||this.hasUpdated)&&l.call(this,a)),a}})}return X(t,s,{get(){return n(this)}})}}var S={ATTRIBUTE:1,CHILD:2,PROPERTY:3,BOOLEAN_ATTRIBUTE:4,EVENT:5,ELEMENT:6},N=r=>(...e)=>({_$litDirective$:r,values:e}),O=class{constructor(e){}get _$AU(){return this._$AM._$AU}_$AT(e,t,s){this._$Ct=e,this._$AM=t,this._$Ci=s}_$AS(e,t){return this.update(e,t)}update(e,t){return this.render(...t)}};var{I:Ss}=Bt,Ut=r=>r;var Nt=r=>r.strings===void 0,It=()=>document.createComment(""),ae=(r,e,t)=>{let s=r._$AA.parentNode,i=e===void 0?r._$AB:e._$AA;if(t===void 0){let n=s.insertBefore(It(),i),o=s.insertBefore(It(),i);t=new Ss(n,o,r,r.options)}else{let n=t._$AB.nextSibling,o=t._$AM,l=o!==r;if(l){let a;t._$AQ?.(r),t._$AM=r,t._$AP!==void 0&&(a=r._$AU)!==o._$AU&&t._$AP(a)}if(n!==i||l){let a=t._$AA;for(;a!==n;){let u=Ut(a).nextSibling;Ut(s).insertBefore(a,i),a=u}}}return t},q=(r,e,t=r)=>(r._$AI(e,t),r),Ts={},Le=(r,e=Ts)=>r._$AH=e,qt=r=>r._$AH,Ue=r=>{r._$AR(),r._$AA.remove()};var Q=N(class extends O{constructor(r){if(super(r),r.type!==S.PROPERTY&&r.type!==S.ATTRIBUTE&&r.type!==S.BOOLEAN_ATTRIBUTE)throw Error("The `live` directive is not allowed on child or event bindings");if(!Nt(r))throw Error("`live` bindings can only contain a single expression")}render(r){return r}update(r,[e]){if(e===w||e===p)return e;let t=r.element,s=r.name;if(r.type===S.PROPERTY){if(e===t[s])return w}else if(r.type===S.BOOLEAN_ATTRIBUTE){if(!!e===t.hasAttribute(s))return w}else if(r.type===S.ATTRIBUTE&&t.getAttribute(s)===e+"")return w;return Le(r),e}});var Z=class extends Error{},J=r=>r instanceof Error&&!(r instanceof TypeError)?r.message:"Home Assistant cannot be reached";async function x(r,e,t={}){try{return await r.connection.sendMessagePromise({...t,type:`meanwhile/${e}`})}catch(s){let{code:i,message:n}=s;throw typeof i!="string"?s:i==="unknown_command"?new Error("Meanwhile has not started yet"):i==="conflict"?new Z(n):new Error(n)}}var zt=new Map;function $e(r,e,t,s){let i={...t,timeZone:r.config.time_zone},n=JSON.stringify([e,i]),o=zt.get(n)??new Intl.DateTimeFormat(e,i);return zt.set(n,o),o.format(s*1e3)}function ee(r,e){let t={12:"h12",24:"h23"}[r.locale.time_format];return $e(r,r.locale.language,{hour:"numeric",minute:"2-digit",hourCycle:t},e)}var jt=(r,{start:e,end:t})=>`${ee(r,e)} to ${ee(r,t)}`,Ie=(r,e)=>$e(r,r.locale.language,{weekday:"long"},e),te=r=>Date.parse(r)/1e3,k=()=>Date.now()/1e3,P=(r,e)=>$e(r,"sv",{dateStyle:"short"},e),Ne=(r,e)=>$e(r,"sv",{timeStyle:"short"},e);function Cs(r,e,t){if(e>=t.start&&e<=t.end)return"";let s=(te(P(r,e))-te(P(r,t.start)))/86400;return Math.abs(s)===1?s<0?"the day before":"the day after":`on ${$e(r,r.locale.language,{month:"short",day:"numeric"},e)}`}var se=(r,{start:e,end:t},s)=>[e,t].map(i=>`${ee(r,i)} ${Cs(r,i,s)}`.trim()).join(" to ");function Ft(r,e,t){let s=te(`${e}T${t}Z`),i=l=>te(`${P(r,l)}T${Ne(r,l)}Z`)-l,n=[...new Set([s-86400,s+86400].map(l=>s-i(l)))],o=n.filter(l=>l+i(l)===s);return o.length?o:n.slice(0,1)}var qe=(r,e)=>new Date(Date.parse(r)+e*86400*1e3).toISOString().slice(0,10);function z(r){let e=Math.floor(r/60);return e<1?"under a minute":e<60?`${e} min`:`${Math.floor(e/60)} h ${e%60} min`}var re=(r,e)=>!!r&&r.activity===e?.activity&&r.start===e.start&&r.end===e.end,we=r=>JSON.stringify([r.activity,r.start,r.end,r.kind==="denial"]),R=(r,e)=>!!r&&!!e&&we(r)===we(e),xe=r=>({...r,kind:"label",id:null,source:null}),j=(r,e)=>Math.max(Math.min(r.end,e.end)-Math.max(r.start,e.start),0),le=(r,e,t)=>Math.min(Math.max(r,e),t),at=r=>r.until<r.end?r.until:Math.max(k(),r.end);function lt(r,e){let t=s=>`${100*s/(r.end-r.start)}%`;return{left:t(le(e.start,r.start,r.end)-r.start),width:t(j(r,e))}}function dt({activity:r,start:e,end:t},s,i,n){let[o,l]=[s!=="end",s!=="start"],a=l?Math.max(n.start,o?-1/0:e)+60-t:-1/0,u=Math.min(o?Math.min(n.end,l?1/0:t)-60-e:1/0,l?at(n)-t:1/0),m=le(i,Math.min(a,0),Math.max(u,0));return{activity:r,start:o?e+m:e,end:l?t+m:t}}function ze({activity:r,start:e,end:t}){let s=(e+t)/2,i=Math.min(60,(t-e)/6);return[{activity:r,start:e,end:s-i},{activity:r,start:s+i,end:t}]}var ct=Promise.resolve(),je=class{constructor(e,t,s){this.hass=e;this.date=t;this.view=s;this.loading=!1;this.problem="";this.pending=[];this.undos=[];this.outdated=new Set;this.refreshing=!1;this.version=0}get editable(){return!!this.day&&!this.loading&&!this.problem}get saving(){return this.pending.length>0}get reviewing(){return this.pending.some(({type:e})=>e==="review"||e==="unreview")}get undoable(){return this.undos.length>0||this.pending.some(e=>e.type!=="undo")}get bars(){return this.pending.reduce((e,t)=>t.type==="replace"?[...e.filter(s=>!R(s,t.bar)),...t.into.map(xe)]:e,this.day?.bars??[])}async load(){[this.loading,this.problem]=[!0,""],this.view.onChange(),await ct,await this.reload()}save(e){if(!this.editable)return this.view.onFailure(e,"the day has not been loaded yet"),Promise.resolve(!1);this.version++,this.pending.push(e),this.view.onChange();let t=ct.then(()=>this.pending.includes(e)&&this.sendOrFail(e));return ct=t,t}markOutdated(e){let t=!this.day||this.day.end>k()-86400/2;for(let s of e)s!=="learning"&&(s!=="timeline"||t)&&this.outdated.add(s)}async refresh(){if(this.refreshing||this.loading||this.saving)return;let e=[...this.outdated].filter(i=>i==="labels"||!this.view.isUsingGuesses());if(!e.length)return;for(let i of e)this.outdated.delete(i);if(e.includes("model")&&(this.replayed=void 0),!this.day||this.problem)return this.load();let[t,s]=[this.version,e.some(i=>i!=="labels")];this.refreshing=!0;try{let i=await(s?this.readDay():this.withBars(this.day));t!==this.version||s&&this.view.isUsingGuesses()?this.markOutdated(e):this.accept(i)}catch{}this.refreshing=!1,this.view.onChange()}async reload(){[this.version,this.replayed]=[this.version+1,void 0],this.outdated.clear();try{this.accept(await this.readDay())}catch(e){this.problem=J(e)}this.loading=!1,this.view.onChange()}async readDay(){let e=await x(this.hass,"day",{date:this.date});return e.replay?(this.day??=e,this.view.onChange(),this.replayed??=(await x(this.hass,"replay",{date:this.date})).guesses,this.withBars({...e,guesses:[...this.replayed,...e.guesses]})):e}async withBars(e){let{until:t,guesses:s}=e;return{...e,...await x(this.hass,"bars",{date:this.date,until:t,guesses:s})}}accept(e){e.revision!==this.day?.revision&&(this.undos=[]),this.day=e}async sendOrFail(e){try{return await this.send(e,this.day),this.pending.shift(),!0}catch(t){let[,...s]=this.pending.splice(0),i=t instanceof Z,n=i?"The labels were changed elsewhere, so the day has been loaded anew":J(t);return i&&(this.loading=!0,this.view.onChange(),await this.reload()),this.view.onFailure(e,s.length?`${n}. What you changed after it was not saved either`:n),!1}finally{this.view.onChange()}}async send(e,t){let s=this.changeFor(e,t);if(!s)return;let{until:i,guesses:n,revision:o}=t,l={date:this.date,until:i,guesses:n,revision:o,activities:t.activities.map(({id:m})=>m)},{undo:a,...u}=await x(this.hass,"edit",{...l,change:s});this.day={...t,...u},e.type==="undo"?this.undos.pop():this.undos.push(a)}changeFor(e,t){if(e.type==="undo")return this.undos.at(-1);if(e.type!=="replace"&&e.type!=="confirm")return e;let s=e.bar?t.bars.find(i=>R(i,e.bar)):null;if(s===void 0)throw new Error("the stretch has changed since you selected it");return{...e,bar:s}}};var Ds=3,Kt=r=>r.gaps.map(([e,t])=>({start:e,end:t})),pt=r=>Kt(r).reduce((e,t)=>e-j(t,r),r.until-r.start)<1;function Gt(r,e,t){if(e.problem)return"This day could not be worked out.";if(e.loading)return"Working out this day from the journal\u2026";if(pt(t))return"Nothing is known of this day: Meanwhile was not recording.";let s=Kt(t).map(n=>se(r,n,t)),i=s.length>Ds?`in ${s.length} dotted gaps`:`from ${s.join(", or from ")}`;return["Pale stretches are guesses, solid ones are confirmed, hatching is a pause, and what is crossed out did not happen.","Drag to add or move one.",s.length?`Nothing is known ${i}.`:""].join(" ")}function Vt(r,e,t,s){return`Not saved: ${Ps(r,e,t)}. ${s[0].toUpperCase()}${s.slice(1)}.`}function Ps(r,e,t){if(e.type!=="replace"&&e.type!=="confirm")return{review:"the review",unreview:"taking back the review",undo:"Undo"}[e.type];let s=e.bar??(e.type==="replace"?e.into[0]:e.bar),i=t.activities.find(({id:n})=>n===s.activity)?.name;return`${e.bar?"the change to ":""}${i}, ${se(r,s,t)}`}var Ms=["activity","from","to"],Rs=20*3600,_e=(r,e)=>e?{bar:e,activity:e.activity,from:Ne(r,e.start),to:Ne(r,e.end)}:{activity:"",from:"",to:""},Ke=(r,e)=>Ms.some(t=>e[t]!==_e(r,e.bar)[t]),ut=({start:r,end:e})=>e-r,Wt=(r,e,t)=>[-1,0,1].flatMap(s=>Ft(r,qe(P(r,t),s),e));function Os(r,e,t){let s=_e(r,e.bar),[i,n]=[e.from===s.from,e.to===s.to],o=i?[t.start]:Wt(r,e.from,t.start),l=n?[t.end]:Wt(r,e.to,t.end),a=i||n||ut(t)>=86400?void 0:1;return o.flatMap(u=>l.filter(m=>m>u).slice(0,a).map(m=>({start:u,end:m})))}function Ge(r,e,t){let{activity:s,from:i,to:n}=e;if(!s||!i||!n)return"Choose an activity, and give both times.";let o=(t.start+t.end)/2,l=e.bar??{start:o,end:o},a=({end:f})=>+(!e.bar&&f>at(t)),u=({start:f,end:y})=>Math.abs(f-l.start)+Math.abs(y-l.end),[m]=Os(r,e,l).filter(f=>j(f,t)||j(f,l)).sort((f,y)=>a(f)-a(y)||u(f)-u(y)),c=m&&n<=i&&n!=="00:00"&&ut(m)-ut(l)>Rs;if(!m||c)return"From must be before To.";let g=Math.max(k(),t.until,e.bar?.end??0);return m.end>g?"That is still in the future.":{activity:s,...m}}function Yt(r){let e,t=!1,s=n=>{let o=n.composedPath().find(l=>l instanceof HTMLButtonElement);!o||o.classList.contains("repeats")||(n.preventDefault(),n.stopPropagation())},i=n=>{t=n.pointerType==="touch"&&e?.pointerType==="touch"&&n.timeStamp-e.timeStamp<500&&Math.hypot(n.clientX-e.clientX,n.clientY-e.clientY)<30,e=n};r.addEventListener("pointerdown",i,!0),r.addEventListener("click",n=>n.detail>(t?0:1)&&s(n),!0),r.addEventListener("keydown",n=>n.repeat&&n.key==="Enter"&&s(n),!0)}var C=class extends A{constructor(){super();this.problem="";Yt(this)}async attempt(t){this.problem="";try{return await t(),!0}catch(s){return this.problem=J(s),!1}}renderProblem(){return this.problem?d`<p role="alert">That did not work: ${this.problem}.</p>`:p}};h([v({attribute:!1,hasChanged:(t,s)=>s===void 0})],C.prototype,"hass",2),h([b()],C.prototype,"problem",2);function mt(r){document.querySelector("home-assistant")?.dispatchEvent(new CustomEvent("hass-notification",{detail:{message:r,duration:1e4}}))}function _(r,e){let t=()=>customElements.get(r)??customElements.define(r,e);customElements.get("home-assistant")?t():customElements.whenDefined("home-assistant").then(t)}var Xt=["blue","deep-orange","green","purple","teal","pink","amber","indigo","brown","cyan"],Qt=r=>`var(--${Xt[r%Xt.length]}-color)`,Zt=$`repeating-linear-gradient(135deg, var(--color) 0 2px, transparent 2px 4px)`,E=$`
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
    overflow-wrap: anywhere;
  }
  :host > [role="alert"] {
    position: sticky;
    top: var(--header-height, 56px);
    z-index: 5;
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
`,Ve=$`
  dl {
    display: grid;
    grid-template-columns: fit-content(35%) 1fr;
    gap: 6px 16px;
    margin: 0;
    overflow-wrap: anywhere;
  }
  dt {
    font-weight: 500;
  }
  dd {
    margin: 0;
  }
  @media (max-width: 500px) {
    dl {
      grid-template-columns: 1fr;
      gap: 0;
    }
    dd:not(:last-child) {
      margin-bottom: 8px;
    }
  }
`;var Jt="important",Hs=" !"+Jt,ie=N(class extends O{constructor(r){if(super(r),r.type!==S.ATTRIBUTE||r.name!=="style"||r.strings?.length>2)throw Error("The `styleMap` directive must be used in the `style` attribute and must be the only part in the attribute.")}render(r){return Object.keys(r).reduce((e,t)=>{let s=r[t];return s==null?e:e+`${t=t.includes("-")?t:t.replace(/(?:^(webkit|moz|ms|o)|)(?=[A-Z])/g,"-$&").toLowerCase()}:${s};`},"")}update(r,[e]){let{style:t}=r.element;if(this.ft===void 0)return this.ft=new Set(Object.keys(e)),this.render(e);for(let s of this.ft)e[s]==null&&(this.ft.delete(s),s.includes("-")?t.removeProperty(s):t[s]=null);for(let s in e){let i=e[s];if(i!=null){this.ft.add(s);let n=typeof i=="string"&&i.endsWith(Hs);s.includes("-")||n?t.setProperty(s,n?i.slice(0,-11):i,n?Jt:""):t[s]=i}}return w}});var Bs=300,Ee=class extends C{willUpdate(e){if(!e.has("stretch"))return;let t=this.stretch,{activity:s,start:i,end:n}=t,o=async()=>{let l=await x(this.hass,"why",{activity:s,start:i,end:n});re(t,this.stretch)&&(this.explanation=l)};this.explanation=void 0,window.clearTimeout(this.timer),this.timer=window.setTimeout(()=>{this.attempt(o)},Bs)}render(){return d`${this.renderProblem()}${this.explanation?.sure_sign?d`<p>A sure sign showed it.</p>`:p}
    ${this.renderInputs()}`}renderInputs(){return this.explanation?this.explanation.known?this.explanation.inputs.length?d`<p class="quiet">Why: how much each input adds to the probability, or takes from it</p>
      <ul>
        ${this.explanation.inputs.map(({name:e,area:t,weight:s})=>{let i=Math.round(100*Math.abs(s));return d`<li title=${t}>
            <span>${e}</span>
            <i class=${s<0?"against":""} style=${ie({width:`${i}%`})}></i>
            <span class="quiet">${s<0?"\u2212":"+"}${i}</span>
          </li>`})}
      </ul>`:d`<p class="quiet">No input had a say in it.</p>`:d`<p class="quiet">This activity has not been learned yet. Give it a few examples.</p>`:d`<p class="quiet">Asking the model why…</p>`}static{this.styles=[E,$`
      li {
        display: grid;
        grid-template-columns: minmax(0, 200px) minmax(60px, 240px) auto;
        align-items: center;
        gap: 8px;
      }
      i {
        height: 10px;
        border-radius: 5px;
        background: var(--primary-color);
      }
      .against {
        background: var(--error-color);
      }
    `]}};h([v({attribute:!1,hasChanged:(e,t)=>!re(e,t)})],Ee.prototype,"stretch",2),h([b()],Ee.prototype,"explanation",2);_("meanwhile-why",Ee);var Ls={panel:"Set in this panel.",guess:"A guess that was accepted.",question:"The answer to a question.",calendar:"From the labels calendar.",action:"From an action.",sure_sign:"From a sure sign.",file:"From a file."},es=r=>r.kind==="guess"?"The model's guess.":Ls[r.source??""]??"",Us=r=>r.key.length===1&&!r.ctrlKey&&!r.metaKey&&r.stopPropagation(),F=class extends A{constructor(){super(...arguments);this.busy=!1;this.reminding=!1}focus(){this.renderRoot.querySelector(this.reminding?".main:enabled, .cancel":"select")?.focus()}fire(t,s){this.dispatchEvent(new CustomEvent(t,{detail:s}))}render(){let{bar:t}=this.draft;if(t?.kind==="denial")return this.renderDenial(t);let s=Ge(this.hass,this.draft,this.day),i=typeof s!="string",n=Ke(this.hass,this.draft)?void 0:t;return d`<form class="row" novalidate @submit=${l=>{l.preventDefault(),i&&!n&&!this.busy&&this.fire("save",s)}}>
        ${this.renderActivity()}
        <span class="row">${this.renderTime("from","From")} ${this.renderTime("to","To")}</span>
        <span class="row buttons">${n?this.renderActions(n):this.renderSaving(i)}</span>
      </form>
      <p role="status">
        ${n?p:d`<b>${this.reminding?"Save or cancel this first.":"Not saved yet."}</b>`}
        <span class="quiet">${i?this.describe(s):s} ${n&&es(n)}</span>
      </p>
      ${t?d`<meanwhile-why .hass=${this.hass} .stretch=${t}></meanwhile-why>`:p}`}describe(t){return`${se(this.hass,t,this.day)}, ${z(t.end-t.start)}.`}setField(t,s){this.fire("draft",{...this.draft,[t]:s.target.value})}renderActivity(){let t=[...this.draft.bar?[]:[{id:"",name:"Choose\u2026"}],...this.day.activities];return d`<select
      aria-label="Activity"
      @keydown=${Us}
      @change=${s=>this.setField("activity",s)}
    >
      ${t.map(({id:s,name:i})=>d`<option value=${s} .selected=${Q(s===this.draft.activity)}>${i}</option>`)}
    </select>`}renderTime(t,s){return d`<span class="time">
      <label class="quiet" for=${t}>${s}</label>
      <input
        id=${t}
        type="time"
        .value=${Q(this.draft[t])}
        @input=${i=>this.setField(t,i)}
      />
    </span>`}renderSaving(t){return d`<button class="main" ?disabled=${!t||this.busy}>Save</button>
      <button type="button" class="cancel" ?disabled=${this.busy} @click=${()=>this.fire("close")}>Cancel</button>`}renderActions(t){return[t.kind==="guess"?this.renderButton("Confirm",()=>this.fire("confirm",t)):p,this.renderButton("Split",()=>this.fire("reshape",{bar:t,into:ze(t)})),this.renderButton("Delete",()=>this.fire("reshape",{bar:t,into:[]})),this.renderClose()]}renderDenial(t){let s=this.day.activities.find(({id:i})=>i===t.activity)?.name;return d`<div class="row">
        <b>Did not happen: ${s}</b>
        <span class="row buttons">
          ${this.renderButton("Remove",()=>this.fire("reshape",{bar:t,into:[]}))} ${this.renderClose()}
        </span>
      </div>
      <p class="quiet" role="status">${this.describe(t)} ${es(t)}</p>`}renderButton(t,s){return d`<button type="button" ?disabled=${this.busy} @click=${s}>${t}</button>`}renderClose(){return d`<button type="button" aria-label="Close" @click=${()=>this.fire("close")}>✕</button>`}static{this.styles=[E,$`
      .buttons {
        margin-inline-start: auto;
      }
      .time {
        position: relative;
      }
      label {
        position: absolute;
        top: -8px;
        inset-inline-start: 9px;
        z-index: 1;
        padding: 0 4px;
        font-size: 12px;
        line-height: 14px;
        background: var(--card-background-color);
      }
      .row {
        row-gap: 12px;
      }
      b {
        font-weight: 500;
        overflow-wrap: anywhere;
      }
    `]}};h([v({attribute:!1})],F.prototype,"hass",2),h([v({attribute:!1})],F.prototype,"day",2),h([v({attribute:!1})],F.prototype,"draft",2),h([v({type:Boolean})],F.prototype,"busy",2),h([v({type:Boolean})],F.prototype,"reminding",2);_("meanwhile-editor",F);var ft=N(class extends O{constructor(r){if(super(r),r.type!==S.ATTRIBUTE||r.name!=="class"||r.strings?.length>2)throw Error("`classMap()` can only be used in the `class` attribute and must be the only part in the attribute.")}render(r){return" "+Object.keys(r).filter(e=>r[e]).join(" ")+" "}update(r,[e]){if(this.st===void 0){this.st=new Set,r.strings!==void 0&&(this.nt=new Set(r.strings.join(" ").split(/\s/).filter(s=>s!=="")));for(let s in e)e[s]&&!this.nt?.has(s)&&this.st.add(s);return this.render(e)}let t=r.element.classList;for(let s of this.st)s in e||(t.remove(s),this.st.delete(s));for(let s in e){let i=!!e[s];i===this.st.has(s)||this.nt?.has(s)||(i?(t.add(s),this.st.add(s)):(t.remove(s),this.st.delete(s)))}return w}});var ts=(r,e,t)=>{let s=new Map;for(let i=e;i<=t;i++)s.set(r[i],i);return s},ss=N(class extends O{constructor(r){if(super(r),r.type!==S.CHILD)throw Error("repeat() can only be used in text expressions")}dt(r,e,t){let s;t===void 0?t=e:e!==void 0&&(s=e);let i=[],n=[],o=0;for(let l of r)i[o]=s?s(l,o):o,n[o]=t(l,o),o++;return{values:n,keys:i}}render(r,e,t){return this.dt(r,e,t).values}update(r,[e,t,s]){let i=qt(r),{values:n,keys:o}=this.dt(e,t,s);if(!Array.isArray(i))return this.ut=o,n;let l=this.ut??=[],a=[],u,m,c=0,g=i.length-1,f=0,y=n.length-1;for(;c<=g&&f<=y;)if(i[c]===null)c++;else if(i[g]===null)g--;else if(l[c]===o[f])a[f]=q(i[c],n[f]),c++,f++;else if(l[g]===o[y])a[y]=q(i[g],n[y]),g--,y--;else if(l[c]===o[y])a[y]=q(i[c],n[y]),ae(r,a[y+1],i[c]),c++,y--;else if(l[g]===o[f])a[f]=q(i[g],n[f]),ae(r,i[c],i[g]),g--,f++;else if(u===void 0&&(u=ts(o,f,y),m=ts(l,c,g)),u.has(l[c]))if(u.has(l[g])){let B=m.get(o[f]),Qe=B!==void 0?i[B]:null;if(Qe===null){let yt=ae(r,i[c]);q(yt,n[f]),a[f]=yt}else a[f]=q(Qe,n[f]),ae(r,i[c],Qe),i[B]=null;f++}else Ue(i[g]),g--;else Ue(i[c]),c++;for(;f<=y;){let B=ae(r,a[y+1]);q(B,n[f]),a[f++]=B}for(;c<=g;){let B=i[c++];B!==null&&Ue(B)}return this.ut=o,Le(r,a),w}});var gt=8,Is=4,Ns=1500,qs={ArrowLeft:-60,ArrowRight:60},We=class{constructor(e){this.lanes=e}get active(){return!!(this.drag??this.draft)}grab(e,t,s){this.finish();let[i,n]=[e.target,e.clientX];i.setPointerCapture(e.pointerId);let o=s?this.handleAt(n,i.getBoundingClientRect(),s):"end";this.drag={activity:t,bar:s,handle:o,x:n,grabbedAt:this.lanes.timeAt(n)}}move(e){if(this.drag&&!e.buttons&&this.cancel(),!this.drag)return;let{activity:t,bar:s,handle:i,x:n,grabbedAt:o}=this.drag,{day:l}=this.lanes,a=this.lanes.timeAt(e.clientX),[u,m]=[Math.min,Math.max].map(g=>le(g(o,a),l.start,l.until)),c=s?dt(s,i,a-o,l):{activity:t,start:u,end:m};this.show(Math.abs(e.clientX-n)<Is?void 0:{bar:s,to:c})}press(e,t){let{key:s}=e,i=this.draft&&R(this.draft.bar,t)?this.draft.to:void 0;if(e.ctrlKey||e.metaKey||e.altKey)return s==="z"&&this.cancel();if(s==="Escape")return this.cancel();let n=t.kind==="denial"?void 0:qs[s];if(n)this.show({bar:t,to:dt(i??t,e.shiftKey?"end":"whole",n,this.lanes.day)}),this.idleTimer=window.setTimeout(()=>this.finish(),Ns);else if(s==="Enter"&&i)this.finish();else if(s==="Delete"||s==="Backspace")this.replace(e,t,[]);else if(s.toLowerCase()==="s"&&t.kind!=="denial")this.replace(e,t,ze(i??t));else return!1;return!0}leave(){this.drag||this.finish()}finish(){let{bar:e,to:t}=this.draft??{};this.cancel(),t&&t.end>t.start&&!re(t,e)&&this.lanes.reshape({bar:e,into:[t]})}cancel(){let e=!!this.draft;return this.drag=void 0,e&&this.show(void 0),e}replace(e,t,s){this.cancel(),e.repeat||this.lanes.reshape({bar:t,into:s})}show(e){window.clearTimeout(this.idleTimer),this.draft=e,this.lanes.requestUpdate()}handleAt(e,{left:t,right:s},i){return s-t<3*gt?"whole":s-e<gt&&i.end<=this.lanes.day.end?"end":e-t<gt&&i.start>=this.lanes.day.start?"start":"whole"}};var rs=$`
  .scroller {
    overflow-x: auto;
    direction: ltr;
  }
  .scroller:focus-visible {
    outline: 1px dotted var(--secondary-text-color);
  }
  .grid {
    --names: min(150px, 26vw);
    position: relative;
    display: grid;
    grid-template-columns: var(--names) 1fr;
    align-items: stretch;
    width: calc(var(--names) + (100% - var(--names)) * var(--zoom));
    user-select: none;
  }
  .name {
    position: sticky;
    left: 0;
    z-index: 3;
    align-content: center;
    padding-right: 8px;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
    background: var(--card-background-color);
  }
  .area {
    padding-top: 10px;
    font-weight: 500;
  }
  .small,
  .ruler {
    font-size: 12px;
  }
  .ruler,
  .lane {
    position: relative;
    height: 22px;
  }
  .ruler span {
    position: absolute;
    padding-left: 3px;
    white-space: nowrap;
  }
  .lane,
  svg {
    background: linear-gradient(to right, var(--divider-color) 1px, transparent 0) 0 0 / var(--tick) 100%;
  }
  .lane {
    height: 36px;
    border-top: 1px solid var(--divider-color);
    cursor: crosshair;
  }
  .bar,
  .pause {
    position: absolute;
    top: 6px;
    height: 24px;
    min-width: 5px;
    min-height: 0;
    padding: 0;
    border: 1px solid var(--color);
    border-radius: 4px;
    background: var(--color);
    cursor: grab;
  }
  .bar {
    z-index: 1;
  }
  .guess {
    background: color-mix(in srgb, var(--color) 30%, var(--card-background-color));
  }
  .pause {
    top: 13px;
    height: 10px;
    min-width: 0;
    border: none;
    border-radius: 0;
    background: ${Zt};
    cursor: inherit;
  }
  /* A denial is crossed out. It is taller than a stretch, so that it can be reached beside or under a stretch. */
  .denial {
    --line: var(--secondary-text-color);
    top: 1px;
    z-index: 0;
    height: 34px;
    border: 1px dashed var(--line);
    border-radius: 0;
    background:
      linear-gradient(to top right, transparent calc(50% - 1px), var(--line) 50%, transparent calc(50% + 1px)),
      linear-gradient(to top left, transparent calc(50% - 1px), var(--line) 50%, transparent calc(50% + 1px));
    cursor: pointer;
  }
  .from-before {
    border-left: none;
    border-top-left-radius: 0;
    border-bottom-left-radius: 0;
  }
  .goes-on {
    border-right: none;
    border-top-right-radius: 0;
    border-bottom-right-radius: 0;
  }
  .lifted {
    opacity: 0.4;
  }
  .selected {
    box-shadow: 0 0 0 2px var(--primary-text-color);
  }
  /* On a phone, the editor covers the lower half of the screen. */
  @media (width < 600px) {
    .selected {
      scroll-margin-bottom: 60vh;
    }
  }
  /* A finger scrolls the day, unless the finger is on the selected stretch. */
  .selected:not(.denial) {
    z-index: 2;
    touch-action: none;
  }
  .draft {
    z-index: 4;
    box-sizing: border-box;
    border: 2px dashed var(--primary-text-color);
    background: color-mix(in srgb, var(--color) 60%, transparent);
    pointer-events: none;
  }
  .draft b {
    position: absolute;
    bottom: 100%;
    padding: 0 4px;
    font: 12px sans-serif;
    white-space: nowrap;
    background: var(--card-background-color);
  }
  .draft.late b {
    right: 0;
  }
  .gaps {
    position: absolute;
    inset: 22px 0 0 var(--names);
    pointer-events: none;
  }
  .gap {
    position: absolute;
    height: 100%;
    min-width: 2px;
    container-type: inline-size;
    background: radial-gradient(var(--divider-color) 1px, transparent 1.5px) 0 0 / 6px 6px
      color-mix(in srgb, var(--secondary-text-color) 12%, transparent);
    text-align: center;
    line-height: 36px;
  }
  @container (width < 56px) {
    .gap span {
      display: none;
    }
  }
  svg {
    box-sizing: border-box;
    width: 100%;
    height: 19px;
    padding: 4px 0;
  }
  path {
    fill: var(--secondary-text-color);
    stroke: var(--secondary-text-color);
    stroke-width: 0.6px;
    vector-effect: non-scaling-stroke;
  }
`;var zs=64,T=class extends A{constructor(){super(...arguments);this.bars=[];this.locked=!1;this.zoom=1;this.width=0;this.hadFocus=!1;this.gestures=new We(this);this.resizing=new ResizeObserver(()=>this.width=this.clientWidth)}connectedCallback(){super.connectedCallback(),this.resizing.observe(this)}disconnectedCallback(){super.disconnectedCallback(),this.resizing.disconnect(),this.gestures.leave()}focus(){(this.renderRoot.querySelector(".selected")??this.scroller).focus({preventScroll:!0})}willUpdate(){this.hadFocus=!!this.shadowRoot?.activeElement}updated(t){this.hadFocus&&!this.shadowRoot?.activeElement&&this.focus();let s=this.renderRoot.querySelector(".selected");t.has("selected")&&!t.get("selected")&&s?.scrollIntoView({block:"nearest",inline:"nearest"});let n=t.get("zoom");if(!n)return;let o=this.scroller.clientWidth/2;this.scroller.scrollLeft=(this.scroller.scrollLeft+o)*this.zoom/n-o,s?.scrollIntoView({block:"nearest",inline:"center"})}get inGesture(){return this.gestures.active}timeAt(t){let{left:s,width:i}=this.ruler.getBoundingClientRect(),n=this.day.start+le((t-s)/i,0,1)*(this.day.end-this.day.start);return Math.round(n/60)*60}reshape(t){this.dispatchEvent(new CustomEvent("reshape",{detail:t}))}select(t){this.dispatchEvent(new CustomEvent("select-bar",{detail:t}))}grab(t,s,i){t.stopPropagation(),!(t.button||this.locked)&&this.gestures.grab(t,s,i?.kind==="denial"?void 0:i)}drop(t){if(this.gestures.draft){let s=i=>i.stopPropagation();this.addEventListener("click",s,!0),window.setTimeout(()=>this.removeEventListener("click",s,!0))}else t.target instanceof HTMLButtonElement||this.select();this.gestures.finish()}onKeyDown(t,s){this.locked||!(s?this.gestures.press(t,s):t.key==="Escape"&&this.gestures.cancel())||(t.preventDefault(),t.stopPropagation())}render(){let{start:t,end:s,activities:i,inputs:n,gaps:o}=this.day,l=Math.round((s-t)/3600),a=[1,2,3,6].find(c=>c/l*(this.width-120)*this.zoom>zs)??12,u=Array.from({length:Math.round(l/a)},(c,g)=>t+g*a*3600),m={"--zoom":String(this.zoom),"--tick":`${100*a/l}%`};return d`<div class="scroller" tabindex="0" role="group" aria-label="The day" @keydown=${this.onKeyDown}>
      <div class="grid" style=${ie(m)}>
        <span class="name"></span>
        <div class="ruler quiet">${u.map(c=>this.renderTick(c))}</div>
        <div class="gaps">${o.map(([c,g])=>this.renderGap({start:c,end:g}))}</div>
        ${i.map((c,g)=>this.renderActivity(c,Qt(g)))}
        ${n.map((c,g)=>this.renderInput(c,c.area!==n[g-1]?.area))}
      </div>
    </div>`}renderTick(t){let{left:s}=lt(this.day,{start:t,end:t});return d`<span style=${ie({left:s})}>${ee(this.hass,t)}</span>`}renderGap(t){let s=`Nothing is known, ${this.between(t)}`;return d`<div class="gap quiet small" role="img" aria-label=${s} style=${this.place(t)}>
      <span>Unknown</span>
    </div>`}renderActivity({id:t,name:s},i){let n=a=>a.activity===t&&j(a,this.day)>0,o=[...new Map(this.bars.filter(n).map(a=>[we(a),a])).values()];o.sort((a,u)=>a.start-u.start);let l=this.gestures.draft?.to??this.typed;return d`<span class="name" title=${s}>${s}</span>
      <div
        class="lane"
        role="group"
        aria-label=${s}
        style=${ie({"--color":i})}
        @pointerdown=${a=>this.grab(a,t)}
        @pointermove=${a=>this.gestures.move(a)}
        @pointerup=${this.drop}
        @pointercancel=${()=>this.gestures.cancel()}
      >
        ${this.day.pauses.filter(n).map(a=>this.renderPause(a))}
        ${ss(o,we,a=>this.renderBar(a,s))}
        ${l&&n(l)?this.renderDraft(l):p}
      </div>`}renderPause(t){return d`<i class="pause" title="Paused, ${this.between(t)}" style=${this.place(t)}></i>`}renderBar(t,s){let i=`${s}, ${this.between(t)}`,n={guess:`${i}, a guess`,label:`${i}, confirmed`,denial:`Did not happen: ${i}`}[t.kind],o={selected:R(t,this.selected),lifted:R(t,this.gestures.draft?.bar??(this.typed&&this.selected)),"from-before":t.start<this.day.start,"goes-on":t.end>this.day.end,guess:t.kind==="guess",denial:t.kind==="denial"};return d`<button
      class="bar ${ft(o)}"
      style=${this.place(t)}
      title=${n}
      aria-label=${n}
      @pointerdown=${l=>this.grab(l,t.activity,t)}
      @click=${()=>this.select(t)}
      @keydown=${l=>this.onKeyDown(l,t)}
      @blur=${()=>this.gestures.leave()}
    ></button>`}renderDraft(t){let s=t.start>(this.day.start+this.day.end)/2;return d`<i class="bar draft ${ft({late:s})}" style=${this.place(t)}
      ><b>${this.between(t)}</b></i
    >`}renderInput(t,s){let{start:i,end:n}=this.day,o=t.on.map(([l,a])=>`M${l-i} 0H${a-i}V1H${l-i}z`).join("");return d`${s?d`<b class="name area">${t.area||"No area"}</b><span></span>`:p}
      <span class="name quiet small" title=${t.name}>${t.name}</span>
      <svg viewBox="0 0 ${n-i} 1" preserveAspectRatio="none" aria-hidden="true">
        ${Rt`<path d=${o}></path>`}
      </svg>`}between(t){return se(this.hass,t,this.day)}place(t){return ie(lt(this.day,t))}static{this.styles=[E,rs]}};h([v({attribute:!1})],T.prototype,"hass",2),h([v({attribute:!1})],T.prototype,"day",2),h([v({attribute:!1})],T.prototype,"bars",2),h([v({attribute:!1})],T.prototype,"selected",2),h([v({attribute:!1})],T.prototype,"typed",2),h([v({type:Boolean})],T.prototype,"locked",2),h([v({type:Number})],T.prototype,"zoom",2),h([I(".ruler")],T.prototype,"ruler",2),h([I(".scroller")],T.prototype,"scroller",2),h([b()],T.prototype,"width",2);_("meanwhile-lanes",T);var js=["labels","timeline","model","learning"],vt=class{constructor(e,t,s){this.host=e;this.command=t;this.handlers=s;this.open=[];this.resume=()=>{this.connection&&(this.unsubscribe(),this.subscribe(this.connection),this.handlers.onResume?.())};this.forget=()=>{this.open=[]};e.addController(this)}hostConnected(){this.connection||!this.host.hass||!this.host.isConnected||(this.connection=this.host.hass.connection,this.connection.addEventListener("ready",this.resume),this.connection.addEventListener("disconnected",this.forget),this.subscribe(this.connection))}hostUpdate(){this.hostConnected()}hostDisconnected(){this.connection?.removeEventListener("ready",this.resume),this.connection?.removeEventListener("disconnected",this.forget),this.connection=void 0,this.unsubscribe()}subscribe(e){let t={resubscribe:!1};this.open=[e.subscribeMessage(({data:s})=>s.component==="meanwhile"&&this.resume(),{type:"subscribe_events",event_type:"component_loaded"},t),e.subscribeMessage(s=>this.handlers.onEvent(s),{type:this.command},t)];for(let s of this.open)s.catch(()=>{})}unsubscribe(){for(let e of this.open.splice(0))e.then(t=>t()).catch(()=>{})}};function de(r,e){new vt(r,"meanwhile/subscribe",{onEvent:({changed:t})=>e(t),onResume:()=>e(js)})}var is=[1,3,8,24],Ae,D=class extends C{constructor(){super();this.savingDraft=!1;this.reminding=!1;this.zoom=0;this.warnOfLoss=t=>{(this.typed||this.store.saving)&&t.preventDefault()};this.onKeyDown=t=>{let s=t.composedPath()[0]instanceof HTMLInputElement;t.key==="Escape"?this.close():t.key==="z"&&(t.ctrlKey||t.metaKey)&&!s&&!t.repeat&&this.undo()};de(this,t=>{this.store.markOutdated(t),this.store.refresh()})}connectedCallback(){super.connectedCallback(),this.addEventListener("keydown",this.onKeyDown),window.addEventListener("beforeunload",this.warnOfLoss),this.draft=void 0,this.open(Ae?.date??P(this.hass,k())),[this.draft,this.selected,Ae]=[Ae?.draft,Ae?.draft.bar,void 0]}disconnectedCallback(){super.disconnectedCallback(),window.removeEventListener("beforeunload",this.warnOfLoss),!(!this.typed||this.savingDraft)&&(Ae={date:this.store.date,draft:this.typed},mt("A stretch is not saved yet. It is waiting on Meanwhile's Day page."))}updated(){this.store.refresh()}get selectedBar(){return this.store.bars.find(t=>R(t,this.selected))}get typed(){return this.draft&&Ke(this.hass,this.draft)?this.draft:void 0}leaveDraft(){return this.typed?(this.reminding=!0,this.requestUpdate(),this.focusEditor(),!1):(this.draft=void 0,!0)}async focusEditor(){await this.updateComplete,await this.editor?.updateComplete,this.editor?.focus()}keepFocus(){window.setTimeout(()=>document.activeElement===document.body&&this.lanes?.focus())}open(t){if(!t||!this.leaveDraft())return;let s=new je(this.hass,t,{onChange:()=>this.requestUpdate(),isUsingGuesses:()=>this.selectedBar?.kind==="guess"||!!this.lanes?.inGesture,onFailure:(i,n)=>{this.failure={message:Vt(this.hass,i,s.day,n),key:this.failureKey(i)},this.isConnected||mt(this.failure.message)}});[this.store,this.selected]=[s,void 0],s.load()}failureKey(t){return this.savingDraft?"draft":JSON.stringify([this.store.date,t])}async save(t){let s=this.failureKey(t);this.keepFocus();let i=await this.store.save(t);return i&&this.failure?.key===s&&(this.failure=void 0),i}change(t){this.leaveDraft()&&this.save(t)}undo(){this.store.editable&&this.store.undoable&&this.change({type:"undo"})}select(t){!(this.typed&&R(t,this.selected))&&this.leaveDraft()&&(this.selected=t)}reshape({bar:t,into:s}){this.leaveDraft()&&(this.save({type:"replace",bar:t,into:s}),this.selected=s.map(xe)[0])}addStretch(){this.leaveDraft()&&([this.draft,this.selected]=[_e(this.hass),void 0],this.focusEditor())}setDraft(t){[this.draft,this.reminding]=[t,!1]}async saveDraft(t,s){this.savingDraft=!0;let i=re(s,t.bar)||await this.save({type:"replace",bar:t.bar,into:[s]});[this.savingDraft,this.reminding]=[!1,!1],i&&(this.selected=xe(s),this.draft=this.draft&&this.draft!==t?{...this.draft,bar:this.selected}:void 0,this.keepFocus())}close(){this.savingDraft||(this.typed||(this.selected=void 0),[this.draft,this.reminding]=[void 0,!1],this.keepFocus())}async addActivity(t){t.preventDefault();let s=t.target,i=new FormData(s).get("name");await this.attempt(()=>x(this.hass,"add_activity",{name:i}))&&(s.reset(),await this.store.load())}render(){let{day:t,bars:s}=this.store,i=this.selectedBar,n=this.typed??(i?_e(this.hass,i):this.draft?.bar?void 0:this.draft);return d`${this.renderTools(t)} ${this.renderProblem()} ${this.renderLoadProblem()}
      ${t?this.renderDay(t,s):p}
      <div class="dock">${this.renderFailure()} ${t&&n?this.renderEditor(t,n):p}</div>`}renderTools(t){let[{date:s,editable:i,undoable:n},o]=[this.store,P(this.hass,k())],l=a=>()=>this.open(qe(s,a));return d`<div class="row tools">
      <button class="repeats" aria-label="The day before" @click=${l(-1)}>‹</button>
      <input
        type="date"
        aria-label="Day"
        max=${o}
        .value=${this.typed?Q(s):s}
        @change=${a=>this.open(a.target.value)}
      />
      <button class="repeats" aria-label="The day after" ?disabled=${s>=o} @click=${l(1)}>›</button>
      <button class="repeats" aria-label="Zoom out" ?disabled=${!this.zoom} @click=${()=>this.zoom--}>−</button>
      <button
        class="repeats"
        aria-label="Zoom in"
        ?disabled=${this.zoom===is.length-1}
        @click=${()=>this.zoom++}
      >
        +
      </button>
      <span class="grow"></span>
      <button ?disabled=${!i||!n} @click=${this.undo}>Undo</button>
      ${t?this.renderReview(t):p}
    </div>`}renderReview(t){let s=!this.store.editable||this.store.reviewing;return t.reviewed?d`<button
          title="Press to take that back"
          ?disabled=${s}
          @click=${()=>this.change({type:"unreview"})}
        >
          ✓ Reviewed
        </button>`:d`<button class="main" ?disabled=${s||pt(t)} @click=${()=>this.change({type:"review"})}>
          This day is right
        </button>`}renderDay(t,s){let{editable:i,saving:n}=this.store,o=this.typed&&Ge(this.hass,this.typed,t);return d`<ha-card aria-busy=${n||this.store.loading?"true":"false"}>
      <form class="row" @submit=${this.addActivity}>
        <button type="button" ?disabled=${!i||!t.activities.length} @click=${this.addStretch}>
          Add a stretch
        </button>
        <span class="grow"></span>
        <input name="name" required aria-label="A new activity's name" placeholder="A new activity" />
        <button>Add activity</button>
      </form>
      <p class="quiet" role="status">${Gt(this.hass,this.store,t)}</p>
      <meanwhile-lanes
        .hass=${this.hass}
        .day=${t}
        .bars=${s}
        .selected=${this.selected}
        .typed=${typeof o=="object"?o:void 0}
        .locked=${!i||!!this.typed}
        .zoom=${is[this.zoom]}
        @select-bar=${l=>this.select(l.detail??void 0)}
        @reshape=${l=>this.reshape(l.detail)}
      ></meanwhile-lanes>
    </ha-card>`}renderEditor(t,s){return d`<ha-card>
      <meanwhile-editor
        .hass=${this.hass}
        .day=${t}
        .draft=${s}
        .busy=${this.savingDraft||!this.store.editable}
        .reminding=${this.reminding}
        @draft=${i=>this.setDraft(i.detail)}
        @save=${i=>this.saveDraft(s,i.detail)}
        @reshape=${i=>this.reshape(i.detail)}
        @confirm=${i=>this.change({type:"confirm",bar:i.detail})}
        @close=${this.close}
      ></meanwhile-editor>
    </ha-card>`}renderLoadProblem(){return this.store.problem?d`<p class="row" role="alert">
      <span class="grow">The day could not be loaded: ${this.store.problem}.</span>
      <button @click=${()=>this.store.load()}>Try again</button>
    </p>`:p}renderFailure(){return this.failure?d`<p class="row" role="alert">
      <span class="grow">${this.failure.message}</span>
      <button @click=${()=>this.failure=void 0}>Dismiss</button>
    </p>`:p}static{this.styles=[E,$`
      .tools {
        margin-bottom: 12px;
      }
      .dock {
        position: sticky;
        bottom: 0;
        z-index: 5;
      }
      .dock > * {
        box-shadow: 0 2px 12px rgb(0 0 0 / 30%);
      }
    `]}};h([b()],D.prototype,"store",2),h([b()],D.prototype,"selected",2),h([b()],D.prototype,"draft",2),h([b()],D.prototype,"savingDraft",2),h([b()],D.prototype,"reminding",2),h([b()],D.prototype,"failure",2),h([b()],D.prototype,"zoom",2),h([I("meanwhile-editor")],D.prototype,"editor",2),h([I("meanwhile-lanes")],D.prototype,"lanes",2);_("meanwhile-day",D);var ns=["history.csv","labels.csv","entities.csv","settings.yaml"];async function os(r,e,t){let s=await r.fetchWithAuth(`/api/meanwhile/${e}`,t);if(s.ok)return s;let i=await s.json().catch(()=>{});throw new Error(i?.message??`Home Assistant answered ${s.status} ${s.statusText}`)}async function as(r,e){let t=[],s=e;for(;s;){let n=await os(r,s),o=n.headers.get("Meanwhile-Next");t.push(await n.blob()),s=o?`${e}?after=${o}`:void 0}let i=Object.assign(document.createElement("a"),{href:URL.createObjectURL(new Blob(t)),download:e});i.click(),window.setTimeout(()=>URL.revokeObjectURL(i.href),6e4)}async function ls(r,e){return(await(await os(r,"model.meanwhile",{method:"POST",body:e})).json()).missing}var H=(r,e)=>`${r} ${e}${r===1?"":"s"}`,ce=r=>new Intl.ListFormat("en-GB").format(r);var Fs=.5;function Ks({examples:r,denials:e,reviewed_days:t}){let s=Math.round(10*t)/10,i=[r?H(r,"example"):"",e?`${H(e,"time")} that it did not happen`:"",s?H(s,"reviewed day"):""].filter(Boolean);return i.length?`From ${ce(i)}.`:""}function Gs(r){let[e,t]=[r.added_s,r.removed_s].map(i=>i>=60&&z(i)),s=r.inputs.length?`, going mostly by ${ce(r.inputs)}`:"";return r.new?`Now shows for ${z(r.added_s)} a day${s}.`:e&&t?`Shows ${e} a day more in places, and ${t} less in others${s}.`:e||t?`Shows ${e?`${e} a day more`:`${t} a day less`}${s}.`:"Changed by under a minute a day."}function Vs({f1_before:r,f1_after:e,trust:t,reviewed_days:s}){return[r===null||e===null?"":`Score: ${Math.round(r)} \u2192 ${Math.round(e)}.`,s&&t<Fs?"Little of what those days taught held up, so little of it is used.":""].join(" ")}var Ws=(r,e)=>e.added_s+e.removed_s-r.added_s-r.removed_s,ke=class extends C{constructor(){super();this.changing=!1;de(this,t=>{t.some(s=>s!=="timeline")&&this.read().catch(()=>{})})}connectedCallback(){super.connectedCallback(),this.read().catch(()=>{})}async read(){this.learning=await x(this.hass,"learning")}async change(t,s){this.changing||(this.changing=!0,await this.attempt(async()=>{await x(this.hass,t,s),await this.read()}),this.changing=!1)}describeState({enabled:t,busy:s,switching:i,time:n,days:o,set_aside:l}){return t?i?"Learning your labels for the new model or inputs\u2026 Until then, all runs as it did.":s?"Learning from your labels\u2026":n===null?`Nothing has been learned ${l?"since the reset":"yet"}. Correct a stretch on the Day page or answer a question, and it is learned by itself.`:`Up to date. Learned ${Ie(this.hass,n)} at ${ee(this.hass,n)}, on ${H(o,"day")} of history.`:"Learning is off, so your labels change nothing that is recognised. They are kept."}render(){let t=this.learning;if(!t)return p;let{enabled:s,failure:i,activities:n}=t;return d`${this.renderProblem()}
      <ha-card>
        <label class="row">
          <h2 class="grow">Learn from my labels</h2>
          <input
            type="checkbox"
            role="switch"
            .checked=${this.changing?w:Q(s)}
            ?disabled=${this.changing}
            @change=${()=>this.change("switch_learning",{enabled:!s})}
          />
        </label>
        ${s&&i&&!t.busy?d`<p role="alert">Learning failed: ${i}. Recognition goes on, and it is tried again.</p>`:d`<p class="quiet" role="status">${this.describeState(t)}</p>`}
        <dl>
          ${[...n].sort(Ws).map(o=>d`<dt>${o.name}</dt>
                <dd>
                  ${Gs(o)}
                  <div class="quiet">${Ks(o)} ${Vs(o)}</div>
                </dd>`)}
        </dl>
        ${n.some(({f1_after:o})=>o!==null)?d`<p class="quiet">A score is out of 100, on reviewed time that was held out to test the learning.</p>`:p}
        ${s?this.renderReset(t):p}
      </ha-card>`}renderReset({time:t,set_aside:s}){let i=(n,o)=>d`<button ?disabled=${this.changing} @click=${()=>this.change("reset_learning",{undo:o})}>${n}</button>`;return d`${t===null?p:d`<p class="row">
            <span class="quiet grow">A reset forgets this. Your labels stay, and only later ones teach.</span>
            ${i("Reset",!1)}
          </p>`}
    ${s?d`<p class="row">
            <span class="quiet grow">Set aside by the reset: ${H(s,"label")}.</span>
            ${i("Learn from all labels again",!0)}
          </p>`:p}`}static{this.styles=[E,Ve,$`
      label {
        cursor: pointer;
      }
      h2 {
        margin: 0;
      }
      p.row {
        margin: 12px 0 0;
      }
      span.grow {
        flex-basis: 12em;
      }
      input {
        appearance: none;
        width: 44px;
        min-height: 26px;
        margin: 0;
        padding: 0;
        border: none;
        border-radius: 13px;
        background: radial-gradient(circle, #fff 9px, transparent 10px) left / 26px no-repeat var(--disabled-color);
        cursor: inherit;
      }
      input:checked {
        background-color: var(--primary-color);
        background-position: right;
      }
    `]}};h([b()],ke.prototype,"learning",2),h([b()],ke.prototype,"changing",2);_("meanwhile-learning",ke);var Ys=6e4,he=class extends C{constructor(){super();this.loaded=!1;this.running=Promise.resolve();de(this,t=>this.onChange(t))}connectedCallback(){super.connectedCallback(),this.attempt(()=>this.load())}disconnectedCallback(){super.disconnectedCallback(),this.cancelLabelsTimer()}load(){return this.queued??=this.running.then(async()=>{this.queued=void 0,await this.read(),this.loaded=!0}),this.running=this.queued.catch(()=>{}),this.queued}onChange(t){t.includes("model")?this.refresh():t.includes("labels")&&(this.labelsTimer??=window.setTimeout(()=>this.refresh(),Ys))}refresh(){this.cancelLabelsTimer(),this.loaded?this.load().catch(()=>{}):this.attempt(()=>this.load())}cancelLabelsTimer(){window.clearTimeout(this.labelsTimer),this.labelsTimer=void 0}};var ds=3,Xs=12*2**20;function Qs(r){let e=r.false_starts?H(r.false_starts,"false start"):"no false start";if(!r.stretches)return`It did not happen, and had ${e}.`;let t=r.delay_s===null?"":` It usually noticed within ${Math.max(Math.round(r.delay_s),1)} s.`;return`Found ${r.found} of ${r.stretches}, missed ${r.stretches-r.found}, ${e}.${t}`}function Zs(r){return r.accepted?`${r.accepted<1?"Under 1":Math.round(r.accepted)}% of the labelled time is guesses that you accepted.`:""}function Js(r,e){return r.scored_days?`On ${H(r.scored_days,"reviewed day")} that it has not learned from:`:e?"On days that were held out while it was trained:":r.reviewed_days?"All that you teach is learned on top of this model. It is not measured here on days that it has learned from.":"All that you teach is learned on top of this model."}function er(r){let e=r.activities.filter(({known:t})=>!t).map(({name:t})=>t);return[...e.length?[`Not learned yet: ${ce(e)}. Mark a few examples on the Day page.`]:[],`Correct what is wrong on the Day page, and answer the questions. ${tr(r)}`]}function tr(r){let e=Math.ceil(ds-r.reviewed_days-.1);if(e>0)return`Whole days teach most: review ${e===ds?e:`${e} more`}.`;let s=r.activities.filter(i=>i.needs_labels).sort((i,n)=>i.labels-n.labels).slice(0,3).map(({name:i,labels:n})=>`${i} (${H(n,"label")})`);return s.length?`Review days that had ${ce(s)}.`:"Review days that went wrong."}var ne=class extends he{constructor(){super(...arguments);this.status="";this.changing=!1}async read(){this.report=await x(this.hass,"report")}upload(){let t=this.fileInput.files?.[0];if(t)return this.changeModel(async()=>{if(t.size>Xs)throw new Error("the model is larger than the limit of 12 MiB");let s=await ls(this.hass,t);return`The model is ${await this.describeSwitch()}${s.length?`, without ${s.join(", ")}`:""}.`})}rollBack({running:t}){return this.changeModel(async()=>{try{await x(this.hass,"roll_back",{running:t})}catch(s){throw s instanceof Z?(await this.load(),new Error("the model was changed elsewhere, so nothing was rolled back. This is the one that runs now")):s}return`The earlier model is ${await this.describeSwitch()}.`})}async describeSwitch(){let{switching:t}=await x(this.hass,"learning");return t?"installed, and takes over once your labels are learned":"running"}async changeModel(t){this.changing||([this.changing,this.status]=[!0,"Changing the model\u2026"],await this.attempt(async()=>this.status=await t())?await this.attempt(()=>this.load()):this.status="",[this.changing,this.fileInput.value]=[!1,""])}render(){let t=this.report;return d`${this.renderProblem()}
      <meanwhile-learning .hass=${this.hass}></meanwhile-learning>
      <ha-card
        >${t?this.renderScores(t):d`<p class="quiet">Measuring on your reviewed days…</p>`}</ha-card
      >
      ${t?d`<ha-card
              ><h2>Make it better</h2>
              ${er(t).map(s=>d`<p>${s}</p>`)}</ha-card
            >`:p}
      <ha-card>
        <h2>Optional: train on a desktop</h2>
        <p>
          With many reviewed days, training the whole model improves the timeline. The manual says how to get this
          command. It installs the new model if that is better.
        </p>
        <code>meanwhile retrain --url ${location.origin}</code>
        <p class="row">
          <button ?disabled=${this.changing} @click=${()=>this.fileInput.click()}>Upload a model</button>
          <input type="file" accept=".meanwhile" hidden @change=${this.upload} />
          ${t?.earlier?d`<button ?disabled=${this.changing} @click=${()=>this.rollBack(t)}>
                  Roll back to the ${t.earlier==="starter"?"ready-made":"other trained"} model
                </button>`:p}
          <span role="status">${this.status}</span>
        </p>
      </ha-card>
      <ha-card>
        <h2>Export</h2>
        <p>To train with no connection, put all four in one folder. They are a record of your household's life.</p>
        <code>meanwhile train --config settings.yaml --out home.meanwhile</code>
        <p class="row">
          ${ns.map(s=>d`<button @click=${()=>this.attempt(()=>as(this.hass,s))}>${s}</button>`)}
        </p>
      </ha-card>`}renderScores(t){let s=t.activities.flatMap(({name:i,score:n})=>n?[{name:i,score:n}]:[]);return d`<h2>${t.model==="starter"?"The ready-made model":"Your own model"}</h2>
      <p class="quiet">${Js(t,s.length>0)}</p>
      <dl>
        ${s.map(({name:i,score:n})=>d`<dt>${i}</dt>
              <dd>${Qs(n)} <span class="quiet">${Zs(n)}</span></dd>`)}
      </dl>`}static{this.styles=[E,Ve,$`
      code {
        display: block;
        padding: 8px 12px;
        border-radius: 8px;
        background: var(--secondary-background-color);
        overflow-wrap: anywhere;
        user-select: all;
      }
    `]}};h([b()],ne.prototype,"report",2),h([b()],ne.prototype,"status",2),h([b()],ne.prototype,"changing",2),h([I("input")],ne.prototype,"fileInput",2);_("meanwhile-model",ne);function cs(r){let e;r.addController({hostConnected:()=>e=window.setInterval(()=>r.requestUpdate(),15e3),hostDisconnected:()=>window.clearInterval(e)})}var sr=r=>Object.values(r.entities).filter(({platform:e,translation_key:t,entity_id:s})=>e==="meanwhile"&&t==="activity"&&s.startsWith("sensor.")),Ye=class extends A{constructor(){super(),cs(this)}render(){let e=sr(this.hass).flatMap(s=>{let i=this.hass.states[s.entity_id];return i?[{name:s.name??i.attributes.friendly_name,state:i}]:[]}),t=e.filter(({state:s})=>s.state==="active"||s.state==="paused");if(!t.length){let s=e.some(({state:i})=>i.state==="idle");return d`<p class="quiet">${s?"Nothing is going on.":"Meanwhile is not recognising just now."}</p>`}return d`<ul>
      ${t.map(({name:s,state:i})=>d`<li class=${i.state}>
            <ha-icon icon=${i.state==="active"?"mdi:play-circle":"mdi:pause-circle"}></ha-icon>
            <div><b>${s}</b><br /><span class="quiet">${rr(i)}</span></div>
          </li>`)}
    </ul>`}static{this.styles=[E,$`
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
    `]}};h([v({attribute:!1})],Ye.prototype,"hass",2);function rr({state:r,attributes:e,last_changed:t}){let s=z(k()-te(e.started??t)),i=r==="active"?`Active, ${s} so far`:`Paused for ${z(k()-te(t))}, ${s} since it started`;return e.area?`${i} \xB7 ${e.area}`:i}_("meanwhile-now",Ye);var Xe=class extends he{async read(){let e=()=>this.questions?.some(({answer:s,saving:i,failure:n})=>s??n??i);if(e())return;let t=await x(this.hass,"questions");e()||(this.questions=t)}answer(e,t){let{activity:s,start:i,end:n}=e;return this.save(e,async()=>{let{undo:o}=await x(this.hass,"answer",{activity:s,start:i,end:n,happened:t});return{happened:t,undo:o}})}undo(e,{undo:{add:t,remove:s}}){return this.save(e,()=>x(this.hass,"labels",{add:t,remove:s}).then(()=>{}))}async save(e,t){if(!e.saving){e.saving=!0;try{[e.answer,e.failure]=[await t(),void 0]}catch(s){e.failure=J(s)}e.saving=!1,this.requestUpdate()}}render(){let e=this.questions?this.questions.length?"These answers would teach the model most, and each is learned at once. Leave out any that you do not remember.":"There is nothing in the last three days that the model is unsure of.":"Looking through the last three days\u2026";return d`${this.renderProblem()}
      <p class="quiet" role="status">${e}</p>
      ${this.questions?.map(t=>this.renderQuestion(t))}`}renderQuestion(e){let t=P(this.hass,e.start)===P(this.hass,k()),{answer:s,failure:i}=e,n=o=>()=>this.answer(e,o);return d`<ha-card>
      <div class="row">
        <div class="grow">
          <h2>${e.name}?</h2>
          <span class="quiet"
            >${t?"Today":Ie(this.hass,e.start)}, ${jt(this.hass,e)}</span
          >
        </div>
        ${s?d`<span>You said ${s.happened?"yes":"no"}.</span>
                <button @click=${()=>this.undo(e,s)}>Undo</button>`:d`<button @click=${n(!0)}>Yes</button><button @click=${n(!1)}>No</button>`}
      </div>
      ${i?d`<p role="alert">That was not saved: ${i}.</p>`:p}
    </ha-card>`}static{this.styles=E}};h([b()],Xe.prototype,"questions",2);_("meanwhile-questions",Xe);var hs={Now:r=>d`<ha-card><meanwhile-now .hass=${r}></meanwhile-now></ha-card>`,Day:r=>d`<meanwhile-day .hass=${r}></meanwhile-day>`,Questions:r=>d`<meanwhile-questions .hass=${r}></meanwhile-questions>`,Model:r=>d`<meanwhile-model .hass=${r}></meanwhile-model>`},pe=class extends A{constructor(){super(...arguments);this.narrow=!1;this.route={prefix:"/meanwhile",path:""}}render(){let t=Object.keys(hs),s=n=>`/${n.toLowerCase()}`,i=t.find(n=>s(n)===this.route.path)??"Now";return d`<header>
        <ha-menu-button .hass=${this.hass} .narrow=${this.narrow}></ha-menu-button>
        <h1 ?hidden=${this.narrow}>Meanwhile</h1>
        <nav>
          ${t.map(n=>d`<a href=${this.route.prefix+s(n)} aria-current=${n===i?"page":"false"}
                >${n}</a
              >`)}
        </nav>
      </header>
      <main class=${i}>${hs[i](this.hass)}</main>`}static{this.styles=[E,$`
      header,
      nav,
      a {
        display: flex;
        align-items: center;
        height: var(--header-height, 56px);
        box-sizing: border-box;
      }
      header {
        position: sticky;
        top: 0;
        z-index: 6;
        padding: 0 4px;
        border-bottom: var(--app-header-border-bottom, 1px solid var(--divider-color));
        background: var(--app-header-background-color);
        color: var(--app-header-text-color);
      }
      h1 {
        margin: 0 24px 0 12px;
        font-size: 20px;
        font-weight: 400;
      }
      a {
        padding: 0 14px;
        border-block: 2px solid transparent;
        color: inherit;
        text-decoration: none;
      }
      a[aria-current="page"] {
        border-bottom-color: currentColor;
        font-weight: 500;
      }
      main {
        max-width: 760px;
        margin: auto;
        padding: 12px;
      }
      main.Day {
        max-width: none;
      }
    `]}};h([v({attribute:!1})],pe.prototype,"hass",2),h([v({type:Boolean})],pe.prototype,"narrow",2),h([v({attribute:!1})],pe.prototype,"route",2);_("meanwhile-panel",pe);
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
lit-html/directives/repeat.js:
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

lit-html/directive-helpers.js:
lit-html/directives/live.js:
  (**
   * @license
   * Copyright 2020 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

lit-html/directives/style-map.js:
lit-html/directives/class-map.js:
  (**
   * @license
   * Copyright 2018 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)
*/
