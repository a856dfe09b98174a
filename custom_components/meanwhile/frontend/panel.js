var ns=Object.defineProperty;var os=Object.getOwnPropertyDescriptor;var h=(r,t,e,s)=>{for(var i=s>1?void 0:s?os(t,e):t,n=r.length-1,o;n>=0;n--)(o=r[n])&&(i=(s?o(t,e,i):o(i))||i);return s&&i&&ns(t,e,i),i};var _t=globalThis,At=_t.ShadowRoot&&(_t.ShadyCSS===void 0||_t.ShadyCSS.nativeShadow)&&"adoptedStyleSheets"in Document.prototype&&"replace"in CSSStyleSheet.prototype,Yt=Symbol(),me=new WeakMap,at=class{constructor(t,e,s){if(this._$cssResult$=!0,s!==Yt)throw Error("CSSResult is not constructable. Use `unsafeCSS` or `css` instead.");this.cssText=t,this.t=e}get styleSheet(){let t=this.o,e=this.t;if(At&&t===void 0){let s=e!==void 0&&e.length===1;s&&(t=me.get(e)),t===void 0&&((this.o=t=new CSSStyleSheet).replaceSync(this.cssText),s&&me.set(e,t))}return t}toString(){return this.cssText}},fe=r=>new at(typeof r=="string"?r:r+"",void 0,Yt),$=(r,...t)=>{let e=r.length===1?r[0]:t.reduce((s,i,n)=>s+(o=>{if(o._$cssResult$===!0)return o.cssText;if(typeof o=="number")return o;throw Error("Value passed to 'css' function must be a 'css' function result: "+o+". Use 'unsafeCSS' to pass non-literal values, but take care to ensure page security.")})(i)+r[n+1],r[0]);return new at(e,r,Yt)},ge=(r,t)=>{if(At)r.adoptedStyleSheets=t.map(e=>e instanceof CSSStyleSheet?e:e.styleSheet);else for(let e of t){let s=document.createElement("style"),i=_t.litNonce;i!==void 0&&s.setAttribute("nonce",i),s.textContent=e.cssText,r.appendChild(s)}},Xt=At?r=>r:r=>r instanceof CSSStyleSheet?(t=>{let e="";for(let s of t.cssRules)e+=s.cssText;return fe(e)})(r):r;var{is:as,defineProperty:ls,getOwnPropertyDescriptor:ds,getOwnPropertyNames:cs,getOwnPropertySymbols:hs,getPrototypeOf:ps}=Object,Et=globalThis,ye=Et.trustedTypes,us=ye?ye.emptyScript:"",ms=Et.reactiveElementPolyfillSupport,lt=(r,t)=>r,dt={toAttribute(r,t){switch(t){case Boolean:r=r?us:null;break;case Object:case Array:r=r==null?r:JSON.stringify(r)}return r},fromAttribute(r,t){let e=r;switch(t){case Boolean:e=r!==null;break;case Number:e=r===null?null:Number(r);break;case Object:case Array:try{e=JSON.parse(r)}catch{e=null}}return e}},kt=(r,t)=>!as(r,t),ve={attribute:!0,type:String,converter:dt,reflect:!1,useDefault:!1,hasChanged:kt};Symbol.metadata??=Symbol("metadata"),Et.litPropertyMetadata??=new WeakMap;var H=class extends HTMLElement{static addInitializer(t){this._$Ei(),(this.l??=[]).push(t)}static get observedAttributes(){return this.finalize(),this._$Eh&&[...this._$Eh.keys()]}static createProperty(t,e=ve){if(e.state&&(e.attribute=!1),this._$Ei(),this.prototype.hasOwnProperty(t)&&((e=Object.create(e)).wrapped=!0),this.elementProperties.set(t,e),!e.noAccessor){let s=Symbol(),i=this.getPropertyDescriptor(t,s,e);i!==void 0&&ls(this.prototype,t,i)}}static getPropertyDescriptor(t,e,s){let{get:i,set:n}=ds(this.prototype,t)??{get(){return this[e]},set(o){this[e]=o}};return{get:i,set(o){let l=i?.call(this);n?.call(this,o),this.requestUpdate(t,l,s)},configurable:!0,enumerable:!0}}static getPropertyOptions(t){return this.elementProperties.get(t)??ve}static _$Ei(){if(this.hasOwnProperty(lt("elementProperties")))return;let t=ps(this);t.finalize(),t.l!==void 0&&(this.l=[...t.l]),this.elementProperties=new Map(t.elementProperties)}static finalize(){if(this.hasOwnProperty(lt("finalized")))return;if(this.finalized=!0,this._$Ei(),this.hasOwnProperty(lt("properties"))){let e=this.properties,s=[...cs(e),...hs(e)];for(let i of s)this.createProperty(i,e[i])}let t=this[Symbol.metadata];if(t!==null){let e=litPropertyMetadata.get(t);if(e!==void 0)for(let[s,i]of e)this.elementProperties.set(s,i)}this._$Eh=new Map;for(let[e,s]of this.elementProperties){let i=this._$Eu(e,s);i!==void 0&&this._$Eh.set(i,e)}this.elementStyles=this.finalizeStyles(this.styles)}static finalizeStyles(t){let e=[];if(Array.isArray(t)){let s=new Set(t.flat(1/0).reverse());for(let i of s)e.unshift(Xt(i))}else t!==void 0&&e.push(Xt(t));return e}static _$Eu(t,e){let s=e.attribute;return s===!1?void 0:typeof s=="string"?s:typeof t=="string"?t.toLowerCase():void 0}constructor(){super(),this._$Ep=void 0,this.isUpdatePending=!1,this.hasUpdated=!1,this._$Em=null,this._$Ev()}_$Ev(){this._$ES=new Promise(t=>this.enableUpdating=t),this._$AL=new Map,this._$E_(),this.requestUpdate(),this.constructor.l?.forEach(t=>t(this))}addController(t){(this._$EO??=new Set).add(t),this.renderRoot!==void 0&&this.isConnected&&t.hostConnected?.()}removeController(t){this._$EO?.delete(t)}_$E_(){let t=new Map,e=this.constructor.elementProperties;for(let s of e.keys())this.hasOwnProperty(s)&&(t.set(s,this[s]),delete this[s]);t.size>0&&(this._$Ep=t)}createRenderRoot(){let t=this.shadowRoot??this.attachShadow(this.constructor.shadowRootOptions);return ge(t,this.constructor.elementStyles),t}connectedCallback(){this.renderRoot??=this.createRenderRoot(),this.enableUpdating(!0),this._$EO?.forEach(t=>t.hostConnected?.())}enableUpdating(t){}disconnectedCallback(){this._$EO?.forEach(t=>t.hostDisconnected?.())}attributeChangedCallback(t,e,s){this._$AK(t,s)}_$ET(t,e){let s=this.constructor.elementProperties.get(t),i=this.constructor._$Eu(t,s);if(i!==void 0&&s.reflect===!0){let n=(s.converter?.toAttribute!==void 0?s.converter:dt).toAttribute(e,s.type);this._$Em=t,n==null?this.removeAttribute(i):this.setAttribute(i,n),this._$Em=null}}_$AK(t,e){let s=this.constructor,i=s._$Eh.get(t);if(i!==void 0&&this._$Em!==i){let n=s.getPropertyOptions(i),o=typeof n.converter=="function"?{fromAttribute:n.converter}:n.converter?.fromAttribute!==void 0?n.converter:dt;this._$Em=i;let l=o.fromAttribute(e,n.type);this[i]=l??this._$Ej?.get(i)??l,this._$Em=null}}requestUpdate(t,e,s,i=!1,n){if(t!==void 0){let o=this.constructor;if(i===!1&&(n=this[t]),s??=o.getPropertyOptions(t),!((s.hasChanged??kt)(n,e)||s.useDefault&&s.reflect&&n===this._$Ej?.get(t)&&!this.hasAttribute(o._$Eu(t,s))))return;this.C(t,e,s)}this.isUpdatePending===!1&&(this._$ES=this._$EP())}C(t,e,{useDefault:s,reflect:i,wrapped:n},o){s&&!(this._$Ej??=new Map).has(t)&&(this._$Ej.set(t,o??e??this[t]),n!==!0||o!==void 0)||(this._$AL.has(t)||(this.hasUpdated||s||(e=void 0),this._$AL.set(t,e)),i===!0&&this._$Em!==t&&(this._$Eq??=new Set).add(t))}async _$EP(){this.isUpdatePending=!0;try{await this._$ES}catch(e){Promise.reject(e)}let t=this.scheduleUpdate();return t!=null&&await t,!this.isUpdatePending}scheduleUpdate(){return this.performUpdate()}performUpdate(){if(!this.isUpdatePending)return;if(!this.hasUpdated){if(this.renderRoot??=this.createRenderRoot(),this._$Ep){for(let[i,n]of this._$Ep)this[i]=n;this._$Ep=void 0}let s=this.constructor.elementProperties;if(s.size>0)for(let[i,n]of s){let{wrapped:o}=n,l=this[i];o!==!0||this._$AL.has(i)||l===void 0||this.C(i,void 0,n,l)}}let t=!1,e=this._$AL;try{t=this.shouldUpdate(e),t?(this.willUpdate(e),this._$EO?.forEach(s=>s.hostUpdate?.()),this.update(e)):this._$EM()}catch(s){throw t=!1,this._$EM(),s}t&&this._$AE(e)}willUpdate(t){}_$AE(t){this._$EO?.forEach(e=>e.hostUpdated?.()),this.hasUpdated||(this.hasUpdated=!0,this.firstUpdated(t)),this.updated(t)}_$EM(){this._$AL=new Map,this.isUpdatePending=!1}get updateComplete(){return this.getUpdateComplete()}getUpdateComplete(){return this._$ES}shouldUpdate(t){return!0}update(t){this._$Eq&&=this._$Eq.forEach(e=>this._$ET(e,this[e])),this._$EM()}updated(t){}firstUpdated(t){}};H.elementStyles=[],H.shadowRootOptions={mode:"open"},H[lt("elementProperties")]=new Map,H[lt("finalized")]=new Map,ms?.({ReactiveElement:H}),(Et.reactiveElementVersions??=[]).push("2.1.2");var Zt=globalThis,be=r=>r,St=Zt.trustedTypes,$e=St?St.createPolicy("lit-html",{createHTML:r=>r}):void 0,Jt="$lit$",B=`lit$${Math.random().toFixed(9).slice(2)}$`,te="?"+B,fs=`<${te}>`,V=document,ht=()=>V.createComment(""),pt=r=>r===null||typeof r!="object"&&typeof r!="function",ee=Array.isArray,ke=r=>ee(r)||typeof r?.[Symbol.iterator]=="function",Qt=`[ 	
\f\r]`,ct=/<(?:(!--|\/[^a-zA-Z])|(\/?[a-zA-Z][^>\s]*)|(\/?$))/g,we=/-->/g,xe=/>/g,F=RegExp(`>|${Qt}(?:([^\\s"'>=/]+)(${Qt}*=${Qt}*(?:[^ 	
\f\r"'\`<>=]|("|')|))|$)`,"g"),_e=/'/g,Ae=/"/g,Se=/^(?:script|style|textarea|title)$/i,se=r=>(t,...e)=>({_$litType$:r,strings:t,values:e}),d=se(1),Te=se(2),Ks=se(3),w=Symbol.for("lit-noChange"),u=Symbol.for("lit-nothing"),Ee=new WeakMap,G=V.createTreeWalker(V,129);function Ce(r,t){if(!ee(r)||!r.hasOwnProperty("raw"))throw Error("invalid template strings array");return $e!==void 0?$e.createHTML(t):t}var Pe=(r,t)=>{let e=r.length-1,s=[],i,n=t===2?"<svg>":t===3?"<math>":"",o=ct;for(let l=0;l<e;l++){let a=r[l],p,m,c=-1,g=0;for(;g<a.length&&(o.lastIndex=g,m=o.exec(a),m!==null);)g=o.lastIndex,o===ct?m[1]==="!--"?o=we:m[1]!==void 0?o=xe:m[2]!==void 0?(Se.test(m[2])&&(i=RegExp("</"+m[2],"g")),o=F):m[3]!==void 0&&(o=F):o===F?m[0]===">"?(o=i??ct,c=-1):m[1]===void 0?c=-2:(c=o.lastIndex-m[2].length,p=m[1],o=m[3]===void 0?F:m[3]==='"'?Ae:_e):o===Ae||o===_e?o=F:o===we||o===xe?o=ct:(o=F,i=void 0);let f=o===F&&r[l+1].startsWith("/>")?" ":"";n+=o===ct?a+fs:c>=0?(s.push(p),a.slice(0,c)+Jt+a.slice(c)+B+f):a+B+(c===-2?l:f)}return[Ce(r,n+(r[e]||"<?>")+(t===2?"</svg>":t===3?"</math>":"")),s]},ut=class r{constructor({strings:t,_$litType$:e},s){let i;this.parts=[];let n=0,o=0,l=t.length-1,a=this.parts,[p,m]=Pe(t,e);if(this.el=r.createElement(p,s),G.currentNode=this.el.content,e===2||e===3){let c=this.el.content.firstChild;c.replaceWith(...c.childNodes)}for(;(i=G.nextNode())!==null&&a.length<l;){if(i.nodeType===1){if(i.hasAttributes())for(let c of i.getAttributeNames())if(c.endsWith(Jt)){let g=m[o++],f=i.getAttribute(c).split(B),v=/([.?@])?(.*)/.exec(g);a.push({type:1,index:n,name:v[2],strings:f,ctor:v[1]==="."?Ct:v[1]==="?"?Pt:v[1]==="@"?Dt:K}),i.removeAttribute(c)}else c.startsWith(B)&&(a.push({type:6,index:n}),i.removeAttribute(c));if(Se.test(i.tagName)){let c=i.textContent.split(B),g=c.length-1;if(g>0){i.textContent=St?St.emptyScript:"";for(let f=0;f<g;f++)i.append(c[f],ht()),G.nextNode(),a.push({type:2,index:++n});i.append(c[g],ht())}}}else if(i.nodeType===8)if(i.data===te)a.push({type:2,index:n});else{let c=-1;for(;(c=i.data.indexOf(B,c+1))!==-1;)a.push({type:7,index:n}),c+=B.length-1}n++}}static createElement(t,e){let s=V.createElement("template");return s.innerHTML=t,s}};function W(r,t,e=r,s){if(t===w)return t;let i=s!==void 0?e._$Co?.[s]:e._$Cl,n=pt(t)?void 0:t._$litDirective$;return i?.constructor!==n&&(i?._$AO?.(!1),n===void 0?i=void 0:(i=new n(r),i._$AT(r,e,s)),s!==void 0?(e._$Co??=[])[s]=i:e._$Cl=i),i!==void 0&&(t=W(r,i._$AS(r,t.values),i,s)),t}var Tt=class{constructor(t,e){this._$AV=[],this._$AN=void 0,this._$AD=t,this._$AM=e}get parentNode(){return this._$AM.parentNode}get _$AU(){return this._$AM._$AU}u(t){let{el:{content:e},parts:s}=this._$AD,i=(t?.creationScope??V).importNode(e,!0);G.currentNode=i;let n=G.nextNode(),o=0,l=0,a=s[0];for(;a!==void 0;){if(o===a.index){let p;a.type===2?p=new rt(n,n.nextSibling,this,t):a.type===1?p=new a.ctor(n,a.name,a.strings,this,t):a.type===6&&(p=new Mt(n,this,t)),this._$AV.push(p),a=s[++l]}o!==a?.index&&(n=G.nextNode(),o++)}return G.currentNode=V,i}p(t){let e=0;for(let s of this._$AV)s!==void 0&&(s.strings!==void 0?(s._$AI(t,s,e),e+=s.strings.length-2):s._$AI(t[e])),e++}},rt=class r{get _$AU(){return this._$AM?._$AU??this._$Cv}constructor(t,e,s,i){this.type=2,this._$AH=u,this._$AN=void 0,this._$AA=t,this._$AB=e,this._$AM=s,this.options=i,this._$Cv=i?.isConnected??!0}get parentNode(){let t=this._$AA.parentNode,e=this._$AM;return e!==void 0&&t?.nodeType===11&&(t=e.parentNode),t}get startNode(){return this._$AA}get endNode(){return this._$AB}_$AI(t,e=this){t=W(this,t,e),pt(t)?t===u||t==null||t===""?(this._$AH!==u&&this._$AR(),this._$AH=u):t!==this._$AH&&t!==w&&this._(t):t._$litType$!==void 0?this.$(t):t.nodeType!==void 0?this.T(t):ke(t)?this.k(t):this._(t)}O(t){return this._$AA.parentNode.insertBefore(t,this._$AB)}T(t){this._$AH!==t&&(this._$AR(),this._$AH=this.O(t))}_(t){this._$AH!==u&&pt(this._$AH)?this._$AA.nextSibling.data=t:this.T(V.createTextNode(t)),this._$AH=t}$(t){let{values:e,_$litType$:s}=t,i=typeof s=="number"?this._$AC(t):(s.el===void 0&&(s.el=ut.createElement(Ce(s.h,s.h[0]),this.options)),s);if(this._$AH?._$AD===i)this._$AH.p(e);else{let n=new Tt(i,this),o=n.u(this.options);n.p(e),this.T(o),this._$AH=n}}_$AC(t){let e=Ee.get(t.strings);return e===void 0&&Ee.set(t.strings,e=new ut(t)),e}k(t){ee(this._$AH)||(this._$AH=[],this._$AR());let e=this._$AH,s,i=0;for(let n of t)i===e.length?e.push(s=new r(this.O(ht()),this.O(ht()),this,this.options)):s=e[i],s._$AI(n),i++;i<e.length&&(this._$AR(s&&s._$AB.nextSibling,i),e.length=i)}_$AR(t=this._$AA.nextSibling,e){for(this._$AP?.(!1,!0,e);t!==this._$AB;){let s=be(t).nextSibling;be(t).remove(),t=s}}setConnected(t){this._$AM===void 0&&(this._$Cv=t,this._$AP?.(t))}},K=class{get tagName(){return this.element.tagName}get _$AU(){return this._$AM._$AU}constructor(t,e,s,i,n){this.type=1,this._$AH=u,this._$AN=void 0,this.element=t,this.name=e,this._$AM=i,this.options=n,s.length>2||s[0]!==""||s[1]!==""?(this._$AH=Array(s.length-1).fill(new String),this.strings=s):this._$AH=u}_$AI(t,e=this,s,i){let n=this.strings,o=!1;if(n===void 0)t=W(this,t,e,0),o=!pt(t)||t!==this._$AH&&t!==w,o&&(this._$AH=t);else{let l=t,a,p;for(t=n[0],a=0;a<n.length-1;a++)p=W(this,l[s+a],e,a),p===w&&(p=this._$AH[a]),o||=!pt(p)||p!==this._$AH[a],p===u?t=u:t!==u&&(t+=(p??"")+n[a+1]),this._$AH[a]=p}o&&!i&&this.j(t)}j(t){t===u?this.element.removeAttribute(this.name):this.element.setAttribute(this.name,t??"")}},Ct=class extends K{constructor(){super(...arguments),this.type=3}j(t){this.element[this.name]=t===u?void 0:t}},Pt=class extends K{constructor(){super(...arguments),this.type=4}j(t){this.element.toggleAttribute(this.name,!!t&&t!==u)}},Dt=class extends K{constructor(t,e,s,i,n){super(t,e,s,i,n),this.type=5}_$AI(t,e=this){if((t=W(this,t,e,0)??u)===w)return;let s=this._$AH,i=t===u&&s!==u||t.capture!==s.capture||t.once!==s.once||t.passive!==s.passive,n=t!==u&&(s===u||i);i&&this.element.removeEventListener(this.name,this,s),n&&this.element.addEventListener(this.name,this,t),this._$AH=t}handleEvent(t){typeof this._$AH=="function"?this._$AH.call(this.options?.host??this.element,t):this._$AH.handleEvent(t)}},Mt=class{constructor(t,e,s){this.element=t,this.type=6,this._$AN=void 0,this._$AM=e,this.options=s}get _$AU(){return this._$AM._$AU}_$AI(t){W(this,t)}},De={M:Jt,P:B,A:te,C:1,L:Pe,R:Tt,D:ke,V:W,I:rt,H:K,N:Pt,U:Dt,B:Ct,F:Mt},gs=Zt.litHtmlPolyfillSupport;gs?.(ut,rt),(Zt.litHtmlVersions??=[]).push("3.3.3");var Me=(r,t,e)=>{let s=e?.renderBefore??t,i=s._$litPart$;if(i===void 0){let n=e?.renderBefore??null;s._$litPart$=i=new rt(t.insertBefore(ht(),n),n,void 0,e??{})}return i._$AI(r),i};var re=globalThis,x=class extends H{constructor(){super(...arguments),this.renderOptions={host:this},this._$Do=void 0}createRenderRoot(){let t=super.createRenderRoot();return this.renderOptions.renderBefore??=t.firstChild,t}update(t){let e=this.render();this.hasUpdated||(this.renderOptions.isConnected=this.isConnected),super.update(t),this._$Do=Me(e,this.renderRoot,this.renderOptions)}connectedCallback(){super.connectedCallback(),this._$Do?.setConnected(!0)}disconnectedCallback(){super.disconnectedCallback(),this._$Do?.setConnected(!1)}render(){return w}};x._$litElement$=!0,x.finalized=!0,re.litElementHydrateSupport?.({LitElement:x});var ys=re.litElementPolyfillSupport;ys?.({LitElement:x});(re.litElementVersions??=[]).push("4.2.2");var vs={attribute:!0,type:String,converter:dt,reflect:!1,hasChanged:kt},bs=(r=vs,t,e)=>{let{kind:s,metadata:i}=e,n=globalThis.litPropertyMetadata.get(i);if(n===void 0&&globalThis.litPropertyMetadata.set(i,n=new Map),s==="setter"&&((r=Object.create(r)).wrapped=!0),n.set(e.name,r),s==="accessor"){let{name:o}=e;return{set(l){let a=t.get.call(this);t.set.call(this,l),this.requestUpdate(o,a,r,!0,l)},init(l){return l!==void 0&&this.C(o,void 0,r,l),l}}}if(s==="setter"){let{name:o}=e;return function(l){let a=this[o];t.call(this,l),this.requestUpdate(o,a,r,!0,l)}}throw Error("Unsupported decorator location: "+s)};function y(r){return(t,e)=>typeof e=="object"?bs(r,t,e):((s,i,n)=>{let o=i.hasOwnProperty(n);return i.constructor.createProperty(n,s),o?Object.getOwnPropertyDescriptor(i,n):void 0})(r,t,e)}function b(r){return y({...r,state:!0,attribute:!1})}var Y=(r,t,e)=>(e.configurable=!0,e.enumerable=!0,Reflect.decorate&&typeof t!="object"&&Object.defineProperty(r,t,e),e);function I(r,t){return(e,s,i)=>{let n=o=>o.renderRoot?.querySelector(r)??null;if(t){let{get:o,set:l}=typeof s=="object"?e:i??(()=>{let a=Symbol();return{get(){return this[a]},set(p){this[a]=p}}})();return Y(e,s,{get(){let a=o.call(this);return a===void 0&&(a=n(this),(a!==null||this.hasUpdated)&&l.call(this,a)),a}})}return Y(e,s,{get(){return n(this)}})}}var E={ATTRIBUTE:1,CHILD:2,PROPERTY:3,BOOLEAN_ATTRIBUTE:4,EVENT:5,ELEMENT:6},N=r=>(...t)=>({_$litDirective$:r,values:t}),M=class{constructor(t){}get _$AU(){return this._$AM._$AU}_$AT(t,e,s){this._$Ct=t,this._$AM=e,this._$Ci=s}_$AS(t,e){return this.update(t,e)}update(t,e){return this.render(...e)}};var{I:$s}=De,Oe=r=>r;var He=r=>r.strings===void 0,Re=()=>document.createComment(""),it=(r,t,e)=>{let s=r._$AA.parentNode,i=t===void 0?r._$AB:t._$AA;if(e===void 0){let n=s.insertBefore(Re(),i),o=s.insertBefore(Re(),i);e=new $s(n,o,r,r.options)}else{let n=e._$AB.nextSibling,o=e._$AM,l=o!==r;if(l){let a;e._$AQ?.(r),e._$AM=r,e._$AP!==void 0&&(a=r._$AU)!==o._$AU&&e._$AP(a)}if(n!==i||l){let a=e._$AA;for(;a!==n;){let p=Oe(a).nextSibling;Oe(s).insertBefore(a,i),a=p}}}return e},q=(r,t,e=r)=>(r._$AI(t,e),r),ws={},Ot=(r,t=ws)=>r._$AH=t,Be=r=>r._$AH,Rt=r=>{r._$AR(),r._$AA.remove()};var mt=N(class extends M{constructor(r){if(super(r),r.type!==E.PROPERTY&&r.type!==E.ATTRIBUTE&&r.type!==E.BOOLEAN_ATTRIBUTE)throw Error("The `live` directive is not allowed on child or event bindings");if(!He(r))throw Error("`live` bindings can only contain a single expression")}render(r){return r}update(r,[t]){if(t===w||t===u)return t;let e=r.element,s=r.name;if(r.type===E.PROPERTY){if(t===e[s])return w}else if(r.type===E.BOOLEAN_ATTRIBUTE){if(!!t===e.hasAttribute(s))return w}else if(r.type===E.ATTRIBUTE&&e.getAttribute(s)===t+"")return w;return Ot(r),t}});var X=class extends Error{},Q=r=>r instanceof Error&&!(r instanceof TypeError)?r.message:"Home Assistant cannot be reached";async function Ht(r,t,e){let s=await r.fetchWithAuth(t,e);if(s.ok)return s;let n=(await s.json().catch(()=>{}))?.message??`Home Assistant answered ${s.status} ${s.statusText}`;throw s.status===409?new X(n):new Error(n)}var Bt=(r,t={})=>`/api/meanwhile/${r}?${new URLSearchParams(t).toString()}`;async function L(r,t,e){return await(await Ht(r,Bt(t,e))).json()}async function O(r,t,e={}){let s=e instanceof Blob?e:JSON.stringify(e);return await(await Ht(r,Bt(t),{method:"POST",body:s})).json()}var Le=new Map;function gt(r,t,e,s){let i={...e,timeZone:r.config.time_zone},n=JSON.stringify([t,i]),o=Le.get(n)??new Intl.DateTimeFormat(t,i);return Le.set(n,o),o.format(s*1e3)}function ft(r,t){let e={12:"h12",24:"h23"}[r.locale.time_format];return gt(r,r.locale.language,{hour:"numeric",minute:"2-digit",hourCycle:e},t)}var Ue=(r,{start:t,end:e})=>`${ft(r,t)} to ${ft(r,e)}`,Ie=(r,t)=>gt(r,r.locale.language,{weekday:"long"},t),Z=r=>Date.parse(r)/1e3,S=()=>Date.now()/1e3,P=(r,t)=>gt(r,"sv",{dateStyle:"short"},t),Lt=(r,t)=>gt(r,"sv",{timeStyle:"short"},t);function xs(r,t,e){if(t>=e.start&&t<=e.end)return"";let s=(Z(P(r,t))-Z(P(r,e.start)))/86400;return Math.abs(s)===1?s<0?"the day before":"the day after":`on ${gt(r,r.locale.language,{month:"short",day:"numeric"},t)}`}var J=(r,{start:t,end:e},s)=>[t,e].map(i=>`${ft(r,i)} ${xs(r,i,s)}`.trim()).join(" to ");function Ne(r,t,e){let s=Z(`${t}T${e}Z`),i=l=>Z(`${P(r,l)}T${Lt(r,l)}Z`)-l,n=[...new Set([s-86400,s+86400].map(l=>s-i(l)))],o=n.filter(l=>l+i(l)===s);return o.length?o:n.slice(0,1)}var Ut=(r,t)=>new Date(Date.parse(r)+t*86400*1e3).toISOString().slice(0,10);function yt(r){let t=Math.floor(r/60);return t<1?"under a minute":t<60?`${t} min`:`${Math.floor(t/60)} h ${t%60} min`}var tt=(r,t)=>!!r&&r.activity===t?.activity&&r.start===t.start&&r.end===t.end,vt=r=>JSON.stringify([r.activity,r.start,r.end,r.kind==="denial"]),D=(r,t)=>!!r&&!!t&&vt(r)===vt(t),bt=r=>({...r,kind:"label",id:null,source:null}),z=(r,t)=>Math.max(Math.min(r.end,t.end)-Math.max(r.start,t.start),0),nt=(r,t,e)=>Math.min(Math.max(r,t),e),ie=r=>r.until<r.end?r.until:Math.max(S(),r.end);function ne(r,t){let e=s=>`${100*s/(r.end-r.start)}%`;return{left:e(nt(t.start,r.start,r.end)-r.start),width:e(z(r,t))}}function oe({activity:r,start:t,end:e},s,i,n){let[o,l]=[s!=="end",s!=="start"],a=l?Math.max(n.start,o?-1/0:t)+60-e:-1/0,p=Math.min(o?Math.min(n.end,l?1/0:e)-60-t:1/0,l?ie(n)-e:1/0),m=nt(i,Math.min(a,0),Math.max(p,0));return{activity:r,start:o?t+m:t,end:l?e+m:e}}function It({activity:r,start:t,end:e}){let s=(t+e)/2,i=Math.min(60,(e-t)/6);return[{activity:r,start:t,end:s-i},{activity:r,start:s+i,end:e}]}var ae=Promise.resolve(),Nt=class{constructor(t,e,s){this.hass=t;this.date=e;this.listener=s;this.loading=!1;this.problem="";this.waiting=[];this.undos=[]}get editable(){return!!this.day&&!this.loading&&!this.problem}get saving(){return this.waiting.length>0}get reviewing(){return this.waiting.some(({type:t})=>t==="review"||t==="unreview")}get undoable(){return this.undos.length>0||this.waiting.some(t=>t.type!=="undo")}get bars(){return this.waiting.reduce((t,e)=>e.type==="replace"?[...t.filter(s=>!D(s,e.bar)),...e.into.map(bt)]:t,this.day?.bars??[])}async load(){[this.loading,this.problem]=[!0,""],this.listener.changed(),await ae,await this.read()}save(t){if(!this.editable)return this.listener.failed(t,"the day has not been loaded yet"),Promise.resolve(!1);this.waiting.push(t),this.listener.changed();let e=ae.then(()=>this.waiting.includes(t)&&this.send(t));return ae=e,e}async read(){let[t,e]=[{date:this.date},this.day];try{let s=await L(this.hass,"day",t);s.replay&&(this.day??=s,this.listener.changed(),s={...s,...await L(this.hass,"replay",t),replay:!1}),s.revision!==e?.revision&&(this.undos=[]),this.day=s}catch(s){this.problem=Q(s)}this.loading=!1,this.listener.changed()}async send(t){try{return await this.post(t,this.day),this.waiting.shift(),!0}catch(e){let[,...s]=this.waiting.splice(0),i=e instanceof X,n=i?"The labels were changed elsewhere, so the day has been loaded anew":Q(e);return i&&(this.loading=!0,this.listener.changed(),await this.read()),this.listener.failed(t,s.length?`${n}. What you changed after it was not saved either`:n),!1}finally{this.listener.changed()}}async post(t,e){let s=this.changeFor(t,e);if(!s)return;let{until:i,guesses:n,revision:o}=e,l={date:this.date,until:i,guesses:n,revision:o,activities:e.activities.map(({id:m})=>m),change:s},{undo:a,...p}=await O(this.hass,"edit",l);this.day={...e,...p},t.type==="undo"?this.undos.pop():this.undos.push(a)}changeFor(t,e){if(t.type==="undo")return this.undos.at(-1);if(t.type!=="replace"&&t.type!=="confirm")return t;let s=t.bar?e.bars.find(i=>D(i,t.bar)):null;if(s===void 0)throw new Error("the stretch has changed since you selected it");return{...t,bar:s}}};var _s=3,qe=r=>r.gaps.map(([t,e])=>({start:t,end:e})),le=r=>qe(r).reduce((t,e)=>t-z(e,r),r.until-r.start)<1;function ze(r,t,e){if(t.problem)return"This day could not be worked out.";if(t.loading)return"Working out this day from the journal\u2026";if(le(e))return"Nothing is known of this day: Meanwhile was not recording.";let s=qe(e).map(n=>J(r,n,e)),i=s.length>_s?`in ${s.length} dotted gaps`:`from ${s.join(", or from ")}`;return["Pale stretches are guesses, solid ones are confirmed, hatching is a pause, and what is crossed out did not happen.","Drag to add or move one.",s.length?`Nothing is known ${i}.`:""].join(" ")}function je(r,t,e,s){return`Not saved: ${As(r,t,e)}. ${s[0].toUpperCase()}${s.slice(1)}.`}function As(r,t,e){if(t.type!=="replace"&&t.type!=="confirm")return{review:"the review",unreview:"taking back the review",undo:"Undo"}[t.type];let s=t.bar??(t.type==="replace"?t.into[0]:t.bar),i=e.activities.find(({id:n})=>n===s.activity)?.name;return`${t.bar?"the change to ":""}${i}, ${J(r,s,e)}`}var ks=["activity","from","to"],Ss=20*3600,$t=(r,t)=>t?{bar:t,activity:t.activity,from:Lt(r,t.start),to:Lt(r,t.end)}:{activity:"",from:"",to:""},zt=(r,t)=>ks.some(e=>t[e]!==$t(r,t.bar)[e]),de=({start:r,end:t})=>t-r,Fe=(r,t,e)=>[-1,0,1].flatMap(s=>Ne(r,Ut(P(r,e),s),t));function Ts(r,t,e){let s=$t(r,t.bar),[i,n]=[t.from===s.from,t.to===s.to],o=i?[e.start]:Fe(r,t.from,e.start),l=n?[e.end]:Fe(r,t.to,e.end),a=i||n||de(e)>=86400?void 0:1;return o.flatMap(p=>l.filter(m=>m>p).slice(0,a).map(m=>({start:p,end:m})))}function jt(r,t,e){let{activity:s,from:i,to:n}=t;if(!s||!i||!n)return"Choose an activity, and give both times.";let o=(e.start+e.end)/2,l=t.bar??{start:o,end:o},a=({end:f})=>+(!t.bar&&f>ie(e)),p=({start:f,end:v})=>Math.abs(f-l.start)+Math.abs(v-l.end),[m]=Ts(r,t,l).filter(f=>z(f,e)||z(f,l)).sort((f,v)=>a(f)-a(v)||p(f)-p(v)),c=m&&n<=i&&n!=="00:00"&&de(m)-de(l)>Ss;if(!m||c)return"From must be before To.";let g=Math.max(S(),e.until,t.bar?.end??0);return m.end>g?"That is still in the future.":{activity:s,...m}}function Ge(r){let t,e=!1,s=n=>{let o=n.composedPath().find(l=>l instanceof HTMLButtonElement);!o||o.classList.contains("repeats")||(n.preventDefault(),n.stopPropagation())},i=n=>{e=n.pointerType==="touch"&&t?.pointerType==="touch"&&n.timeStamp-t.timeStamp<500&&Math.hypot(n.clientX-t.clientX,n.clientY-t.clientY)<30,t=n};r.addEventListener("pointerdown",i,!0),r.addEventListener("click",n=>n.detail>(e?0:1)&&s(n),!0),r.addEventListener("keydown",n=>n.repeat&&n.key==="Enter"&&s(n),!0)}var T=class extends x{constructor(){super();this.problem="";Ge(this)}async attempt(e){this.problem="";try{return await e(),!0}catch(s){return this.problem=Q(s),!1}}renderProblem(){return this.problem?d`<p role="alert">That did not work: ${this.problem}.</p>`:u}};h([y({attribute:!1,hasChanged:(e,s)=>s===void 0})],T.prototype,"hass",2),h([b()],T.prototype,"problem",2);function ce(r){document.querySelector("home-assistant")?.dispatchEvent(new CustomEvent("hass-notification",{detail:{message:r,duration:1e4}}))}function _(r,t){let e=()=>customElements.get(r)??customElements.define(r,t);customElements.get("home-assistant")?e():customElements.whenDefined("home-assistant").then(e)}var Ve=["blue","deep-orange","green","purple","teal","pink","amber","indigo","brown","cyan"],We=r=>`var(--${Ve[r%Ve.length]}-color)`,Ke=$`repeating-linear-gradient(135deg, var(--color) 0 2px, transparent 2px 4px)`,A=$`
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
`;var Ye="important",Cs=" !"+Ye,et=N(class extends M{constructor(r){if(super(r),r.type!==E.ATTRIBUTE||r.name!=="style"||r.strings?.length>2)throw Error("The `styleMap` directive must be used in the `style` attribute and must be the only part in the attribute.")}render(r){return Object.keys(r).reduce((t,e)=>{let s=r[e];return s==null?t:t+`${e=e.includes("-")?e:e.replace(/(?:^(webkit|moz|ms|o)|)(?=[A-Z])/g,"-$&").toLowerCase()}:${s};`},"")}update(r,[t]){let{style:e}=r.element;if(this.ft===void 0)return this.ft=new Set(Object.keys(t)),this.render(t);for(let s of this.ft)t[s]==null&&(this.ft.delete(s),s.includes("-")?e.removeProperty(s):e[s]=null);for(let s in t){let i=t[s];if(i!=null){this.ft.add(s);let n=typeof i=="string"&&i.endsWith(Cs);s.includes("-")||n?e.setProperty(s,n?i.slice(0,-11):i,n?Ye:""):e[s]=i}}return w}});var Ps=300,wt=class extends T{willUpdate(t){if(!t.has("stretch"))return;let e=this.stretch,s={activity:e.activity,start:String(e.start),end:String(e.end)},i=async()=>{let n=await L(this.hass,"why",s);tt(e,this.stretch)&&(this.reasons=n)};this.reasons=void 0,window.clearTimeout(this.timer),this.timer=window.setTimeout(()=>{this.attempt(i)},Ps)}render(){return d`${this.renderProblem()}${this.reasons?.sure_sign?d`<p>A sure sign showed it.</p>`:u}
    ${this.renderInputs()}`}renderInputs(){return this.reasons?this.reasons.known?this.reasons.inputs.length?d`<p class="quiet">Why: how much each input adds to the chance, or takes from it</p>
      <ul>
        ${this.reasons.inputs.map(({name:t,area:e,weight:s})=>{let i=Math.round(100*Math.abs(s));return d`<li title=${e}>
            <span>${t}</span>
            <i class=${s<0?"against":""} style=${et({width:`${i}%`})}></i>
            <span class="quiet">${s<0?"\u2212":"+"}${i}</span>
          </li>`})}
      </ul>`:d`<p class="quiet">No input had a say in it.</p>`:d`<p class="quiet">The model has not learned this activity yet.</p>`:d`<p class="quiet">Asking the model why…</p>`}static{this.styles=[A,$`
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
    `]}};h([y({attribute:!1,hasChanged:(t,e)=>!tt(t,e)})],wt.prototype,"stretch",2),h([b()],wt.prototype,"reasons",2);_("meanwhile-why",wt);var Ds={panel:"Set in this panel.",guess:"A guess that was accepted.",question:"The answer to a question.",calendar:"From the labels calendar.",action:"From an action.",sure_sign:"From a sure sign.",file:"From a file."},Xe=r=>r.kind==="guess"?"The model's guess.":Ds[r.source??""]??"",Ms=r=>r.key.length===1&&!r.ctrlKey&&!r.metaKey&&r.stopPropagation(),j=class extends x{constructor(){super(...arguments);this.busy=!1;this.reminding=!1}focus(){this.renderRoot.querySelector(this.reminding?".main:enabled, .cancel":"select")?.focus()}tell(e,s){this.dispatchEvent(new CustomEvent(e,{detail:s}))}render(){let{bar:e}=this.draft;if(e?.kind==="denial")return this.renderDenial(e);let s=jt(this.hass,this.draft,this.day),i=typeof s!="string",n=zt(this.hass,this.draft)?void 0:e;return d`<form class="row" novalidate @submit=${l=>{l.preventDefault(),i&&!n&&!this.busy&&this.tell("save",s)}}>
        ${this.renderActivity()}
        <span class="row">${this.renderTime("from","From")} ${this.renderTime("to","To")}</span>
        <span class="row buttons">${n?this.renderActions(n):this.renderSaving(i)}</span>
      </form>
      <p role="status">
        ${n?u:d`<b>${this.reminding?"Save or cancel this first.":"Not saved yet."}</b>`}
        <span class="quiet">${i?this.inWords(s):s} ${n&&Xe(n)}</span>
      </p>
      ${e?d`<meanwhile-why .hass=${this.hass} .stretch=${e}></meanwhile-why>`:u}`}inWords(e){return`${J(this.hass,e,this.day)}, ${yt(e.end-e.start)}.`}type(e,s){this.tell("type",{...this.draft,[e]:s.target.value})}renderActivity(){let e=[...this.draft.bar?[]:[{id:"",name:"Choose\u2026"}],...this.day.activities];return d`<select
      aria-label="Activity"
      @keydown=${Ms}
      @change=${s=>this.type("activity",s)}
    >
      ${e.map(({id:s,name:i})=>d`<option value=${s} .selected=${mt(s===this.draft.activity)}>${i}</option>`)}
    </select>`}renderTime(e,s){return d`<span class="time">
      <label class="quiet" for=${e}>${s}</label>
      <input
        id=${e}
        type="time"
        .value=${mt(this.draft[e])}
        @input=${i=>this.type(e,i)}
      />
    </span>`}renderSaving(e){return d`<button class="main" ?disabled=${!e||this.busy}>Save</button>
      <button type="button" class="cancel" ?disabled=${this.busy} @click=${()=>this.tell("close")}>Cancel</button>`}renderActions(e){return[e.kind==="guess"?this.renderButton("Confirm",()=>this.tell("confirm",e)):u,this.renderButton("Split",()=>this.tell("reshape",{bar:e,into:It(e)})),this.renderButton("Delete",()=>this.tell("reshape",{bar:e,into:[]})),this.renderClose()]}renderDenial(e){let s=this.day.activities.find(({id:i})=>i===e.activity)?.name;return d`<div class="row">
        <b>Did not happen: ${s}</b>
        <span class="row buttons">
          ${this.renderButton("Remove",()=>this.tell("reshape",{bar:e,into:[]}))} ${this.renderClose()}
        </span>
      </div>
      <p class="quiet" role="status">${this.inWords(e)} ${Xe(e)}</p>`}renderButton(e,s){return d`<button type="button" ?disabled=${this.busy} @click=${s}>${e}</button>`}renderClose(){return d`<button type="button" aria-label="Close" @click=${()=>this.tell("close")}>✕</button>`}static{this.styles=[A,$`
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
    `]}};h([y({attribute:!1})],j.prototype,"hass",2),h([y({attribute:!1})],j.prototype,"day",2),h([y({attribute:!1})],j.prototype,"draft",2),h([y({type:Boolean})],j.prototype,"busy",2),h([y({type:Boolean})],j.prototype,"reminding",2);_("meanwhile-editor",j);var he=N(class extends M{constructor(r){if(super(r),r.type!==E.ATTRIBUTE||r.name!=="class"||r.strings?.length>2)throw Error("`classMap()` can only be used in the `class` attribute and must be the only part in the attribute.")}render(r){return" "+Object.keys(r).filter(t=>r[t]).join(" ")+" "}update(r,[t]){if(this.st===void 0){this.st=new Set,r.strings!==void 0&&(this.nt=new Set(r.strings.join(" ").split(/\s/).filter(s=>s!=="")));for(let s in t)t[s]&&!this.nt?.has(s)&&this.st.add(s);return this.render(t)}let e=r.element.classList;for(let s of this.st)s in t||(e.remove(s),this.st.delete(s));for(let s in t){let i=!!t[s];i===this.st.has(s)||this.nt?.has(s)||(i?(e.add(s),this.st.add(s)):(e.remove(s),this.st.delete(s)))}return w}});var Qe=(r,t,e)=>{let s=new Map;for(let i=t;i<=e;i++)s.set(r[i],i);return s},Ze=N(class extends M{constructor(r){if(super(r),r.type!==E.CHILD)throw Error("repeat() can only be used in text expressions")}dt(r,t,e){let s;e===void 0?e=t:t!==void 0&&(s=t);let i=[],n=[],o=0;for(let l of r)i[o]=s?s(l,o):o,n[o]=e(l,o),o++;return{values:n,keys:i}}render(r,t,e){return this.dt(r,t,e).values}update(r,[t,e,s]){let i=Be(r),{values:n,keys:o}=this.dt(t,e,s);if(!Array.isArray(i))return this.ut=o,n;let l=this.ut??=[],a=[],p,m,c=0,g=i.length-1,f=0,v=n.length-1;for(;c<=g&&f<=v;)if(i[c]===null)c++;else if(i[g]===null)g--;else if(l[c]===o[f])a[f]=q(i[c],n[f]),c++,f++;else if(l[g]===o[v])a[v]=q(i[g],n[v]),g--,v--;else if(l[c]===o[v])a[v]=q(i[c],n[v]),it(r,a[v+1],i[c]),c++,v--;else if(l[g]===o[f])a[f]=q(i[g],n[f]),it(r,i[c],i[g]),g--,f++;else if(p===void 0&&(p=Qe(o,f,v),m=Qe(l,c,g)),p.has(l[c]))if(p.has(l[g])){let R=m.get(o[f]),Kt=R!==void 0?i[R]:null;if(Kt===null){let ue=it(r,i[c]);q(ue,n[f]),a[f]=ue}else a[f]=q(Kt,n[f]),it(r,i[c],Kt),i[R]=null;f++}else Rt(i[g]),g--;else Rt(i[c]),c++;for(;f<=v;){let R=it(r,a[v+1]);q(R,n[f]),a[f++]=R}for(;c<=g;){let R=i[c++];R!==null&&Rt(R)}return this.ut=o,Ot(r,a),w}});var pe=8,Os=4,Rs=1500,Hs={ArrowLeft:-60,ArrowRight:60},Ft=class{constructor(t){this.lanes=t}grab(t,e,s){this.finish();let[i,n]=[t.target,t.clientX];i.setPointerCapture(t.pointerId);let o=s?this.gripAt(n,i.getBoundingClientRect(),s):"end";this.drag={activity:e,bar:s,grip:o,x:n,grabbedAt:this.lanes.timeAt(n)}}move(t){if(this.drag&&!t.buttons&&this.cancel(),!this.drag)return;let{activity:e,bar:s,grip:i,x:n,grabbedAt:o}=this.drag,{day:l}=this.lanes,a=this.lanes.timeAt(t.clientX),[p,m]=[Math.min,Math.max].map(g=>nt(g(o,a),l.start,l.until)),c=s?oe(s,i,a-o,l):{activity:e,start:p,end:m};this.show(Math.abs(t.clientX-n)<Os?void 0:{bar:s,to:c})}press(t,e){let{key:s}=t,i=this.draft&&D(this.draft.bar,e)?this.draft.to:void 0;if(t.ctrlKey||t.metaKey||t.altKey)return s==="z"&&this.cancel();if(s==="Escape")return this.cancel();let n=e.kind==="denial"?void 0:Hs[s];if(n)this.show({bar:e,to:oe(i??e,t.shiftKey?"end":"whole",n,this.lanes.day)}),this.rest=window.setTimeout(()=>this.finish(),Rs);else if(s==="Enter"&&i)this.finish();else if(s==="Delete"||s==="Backspace")this.replace(t,e,[]);else if(s.toLowerCase()==="s"&&e.kind!=="denial")this.replace(t,e,It(i??e));else return!1;return!0}leave(){this.drag||this.finish()}finish(){let{bar:t,to:e}=this.draft??{};this.cancel(),e&&e.end>e.start&&!tt(e,t)&&this.lanes.reshape({bar:t,into:[e]})}cancel(){let t=!!this.draft;return this.drag=void 0,t&&this.show(void 0),t}replace(t,e,s){this.cancel(),t.repeat||this.lanes.reshape({bar:e,into:s})}show(t){window.clearTimeout(this.rest),this.draft=t,this.lanes.requestUpdate()}gripAt(t,{left:e,right:s},i){return s-e<3*pe?"whole":s-t<pe&&i.end<=this.lanes.day.end?"end":t-e<pe&&i.start>=this.lanes.day.start?"start":"whole"}};var Je=$`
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
    background: ${Ke};
    cursor: inherit;
  }
  /* Crossed out, and taller than a stretch, so that one beside or under a stretch can still be reached. */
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
  .picked {
    box-shadow: 0 0 0 2px var(--primary-text-color);
  }
  /* On a phone, the editor covers the lower half of the screen. */
  @media (width < 600px) {
    .picked {
      scroll-margin-bottom: 60vh;
    }
  }
  /* A finger scrolls the day, unless it is on the stretch that was tapped. */
  .picked:not(.denial) {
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
`;var Bs=64,k=class extends x{constructor(){super(...arguments);this.bars=[];this.locked=!1;this.zoom=1;this.width=0;this.hadFocus=!1;this.gestures=new Ft(this);this.resizing=new ResizeObserver(()=>this.width=this.clientWidth)}connectedCallback(){super.connectedCallback(),this.resizing.observe(this)}disconnectedCallback(){super.disconnectedCallback(),this.resizing.disconnect(),this.gestures.leave()}focus(){(this.renderRoot.querySelector(".picked")??this.scroller).focus({preventScroll:!0})}willUpdate(){this.hadFocus=!!this.shadowRoot?.activeElement}updated(e){this.hadFocus&&!this.shadowRoot?.activeElement&&this.focus();let s=this.renderRoot.querySelector(".picked");e.has("picked")&&!e.get("picked")&&s?.scrollIntoView({block:"nearest",inline:"nearest"});let n=e.get("zoom");if(!n)return;let o=this.scroller.clientWidth/2;this.scroller.scrollLeft=(this.scroller.scrollLeft+o)*this.zoom/n-o,s?.scrollIntoView({block:"nearest",inline:"center"})}timeAt(e){let{left:s,width:i}=this.ruler.getBoundingClientRect(),n=this.day.start+nt((e-s)/i,0,1)*(this.day.end-this.day.start);return Math.round(n/60)*60}reshape(e){this.dispatchEvent(new CustomEvent("reshape",{detail:e}))}pick(e){this.dispatchEvent(new CustomEvent("pick",{detail:e}))}grab(e,s,i){e.stopPropagation(),!(e.button||this.locked)&&this.gestures.grab(e,s,i?.kind==="denial"?void 0:i)}drop(e){if(this.gestures.draft){let s=i=>i.stopPropagation();this.addEventListener("click",s,!0),window.setTimeout(()=>this.removeEventListener("click",s,!0))}else e.target instanceof HTMLButtonElement||this.pick();this.gestures.finish()}press(e,s){this.locked||!(s?this.gestures.press(e,s):e.key==="Escape"&&this.gestures.cancel())||(e.preventDefault(),e.stopPropagation())}render(){let{start:e,end:s,activities:i,inputs:n,gaps:o}=this.day,l=Math.round((s-e)/3600),a=[1,2,3,6].find(c=>c/l*(this.width-120)*this.zoom>Bs)??12,p=Array.from({length:Math.round(l/a)},(c,g)=>e+g*a*3600),m={"--zoom":String(this.zoom),"--tick":`${100*a/l}%`};return d`<div class="scroller" tabindex="0" role="group" aria-label="The day" @keydown=${this.press}>
      <div class="grid" style=${et(m)}>
        <span class="name"></span>
        <div class="ruler quiet">${p.map(c=>this.renderTick(c))}</div>
        <div class="gaps">${o.map(([c,g])=>this.renderGap({start:c,end:g}))}</div>
        ${i.map((c,g)=>this.renderActivity(c,We(g)))}
        ${n.map((c,g)=>this.renderInput(c,c.area!==n[g-1]?.area))}
      </div>
    </div>`}renderTick(e){let{left:s}=ne(this.day,{start:e,end:e});return d`<span style=${et({left:s})}>${ft(this.hass,e)}</span>`}renderGap(e){let s=`Nothing is known, ${this.between(e)}`;return d`<div class="gap quiet small" role="img" aria-label=${s} style=${this.place(e)}>
      <span>Unknown</span>
    </div>`}renderActivity({id:e,name:s},i){let n=a=>a.activity===e&&z(a,this.day)>0,o=[...new Map(this.bars.filter(n).map(a=>[vt(a),a])).values()];o.sort((a,p)=>a.start-p.start);let l=this.gestures.draft?.to??this.typed;return d`<span class="name" title=${s}>${s}</span>
      <div
        class="lane"
        role="group"
        aria-label=${s}
        style=${et({"--color":i})}
        @pointerdown=${a=>this.grab(a,e)}
        @pointermove=${a=>this.gestures.move(a)}
        @pointerup=${this.drop}
        @pointercancel=${()=>this.gestures.cancel()}
      >
        ${this.day.pauses.filter(n).map(a=>this.renderPause(a))}
        ${Ze(o,vt,a=>this.renderBar(a,s))}
        ${l&&n(l)?this.renderDraft(l):u}
      </div>`}renderPause(e){return d`<i class="pause" title="Paused, ${this.between(e)}" style=${this.place(e)}></i>`}renderBar(e,s){let i=`${s}, ${this.between(e)}`,n={guess:`${i}, a guess`,label:`${i}, confirmed`,denial:`Did not happen: ${i}`}[e.kind],o={picked:D(e,this.picked),lifted:D(e,this.gestures.draft?.bar??(this.typed&&this.picked)),"from-before":e.start<this.day.start,"goes-on":e.end>this.day.end,guess:e.kind==="guess",denial:e.kind==="denial"};return d`<button
      class="bar ${he(o)}"
      style=${this.place(e)}
      title=${n}
      aria-label=${n}
      @pointerdown=${l=>this.grab(l,e.activity,e)}
      @click=${()=>this.pick(e)}
      @keydown=${l=>this.press(l,e)}
      @blur=${()=>this.gestures.leave()}
    ></button>`}renderDraft(e){let s=e.start>(this.day.start+this.day.end)/2;return d`<i class="bar draft ${he({late:s})}" style=${this.place(e)}
      ><b>${this.between(e)}</b></i
    >`}renderInput(e,s){let{start:i,end:n}=this.day,o=e.on.map(([l,a])=>`M${l-i} 0H${a-i}V1H${l-i}z`).join("");return d`${s?d`<b class="name area">${e.area||"No area"}</b><span></span>`:u}
      <span class="name quiet small" title=${e.name}>${e.name}</span>
      <svg viewBox="0 0 ${n-i} 1" preserveAspectRatio="none" aria-hidden="true">
        ${Te`<path d=${o}></path>`}
      </svg>`}between(e){return J(this.hass,e,this.day)}place(e){return et(ne(this.day,e))}static{this.styles=[A,Je]}};h([y({attribute:!1})],k.prototype,"hass",2),h([y({attribute:!1})],k.prototype,"day",2),h([y({attribute:!1})],k.prototype,"bars",2),h([y({attribute:!1})],k.prototype,"picked",2),h([y({attribute:!1})],k.prototype,"typed",2),h([y({type:Boolean})],k.prototype,"locked",2),h([y({type:Number})],k.prototype,"zoom",2),h([I(".ruler")],k.prototype,"ruler",2),h([I(".scroller")],k.prototype,"scroller",2),h([b()],k.prototype,"width",2);_("meanwhile-lanes",k);var ts=[1,3,8,24],xt,C=class extends T{constructor(){super(...arguments);this.savingDraft=!1;this.reminding=!1;this.zoom=0;this.warnOfLoss=e=>{(this.typed||this.store.saving)&&e.preventDefault()};this.press=e=>{let s=e.composedPath()[0]instanceof HTMLInputElement;e.key==="Escape"?this.close():e.key==="z"&&(e.ctrlKey||e.metaKey)&&!s&&!e.repeat&&this.undo()}}connectedCallback(){super.connectedCallback(),this.addEventListener("keydown",this.press),window.addEventListener("beforeunload",this.warnOfLoss),this.draft=void 0,this.open(xt?.date??P(this.hass,S())),[this.draft,this.picked,xt]=[xt?.draft,xt?.draft.bar,void 0]}disconnectedCallback(){super.disconnectedCallback(),window.removeEventListener("beforeunload",this.warnOfLoss),!(!this.typed||this.savingDraft)&&(xt={date:this.store.date,draft:this.typed},ce("A stretch is not saved yet. It is waiting on Meanwhile's Day page."))}get typed(){return this.draft&&zt(this.hass,this.draft)?this.draft:void 0}mayGoOn(){return this.typed?(this.reminding=!0,this.requestUpdate(),this.focusEditor(),!1):(this.draft=void 0,!0)}async focusEditor(){await this.updateComplete,await this.editor?.updateComplete,this.editor?.focus()}keepFocus(){window.setTimeout(()=>document.activeElement===document.body&&this.lanes?.focus())}open(e){if(!e||!this.mayGoOn())return;let s=new Nt(this.hass,e,{changed:()=>this.requestUpdate(),failed:(i,n)=>{this.failure={words:je(this.hass,i,s.day,n),about:this.subjectOf(i)},this.isConnected||ce(this.failure.words)}});[this.store,this.picked]=[s,void 0],s.load()}subjectOf(e){return this.savingDraft?"draft":JSON.stringify([this.store.date,e])}async save(e){let s=this.subjectOf(e);this.keepFocus();let i=await this.store.save(e);return i&&this.failure?.about===s&&(this.failure=void 0),i}change(e){this.mayGoOn()&&this.save(e)}undo(){this.store.editable&&this.store.undoable&&this.change({type:"undo"})}pick(e){!(this.typed&&D(e,this.picked))&&this.mayGoOn()&&(this.picked=e)}reshape({bar:e,into:s}){this.mayGoOn()&&(this.save({type:"replace",bar:e,into:s}),this.picked=s.map(bt)[0])}addStretch(){this.mayGoOn()&&([this.draft,this.picked]=[$t(this.hass),void 0],this.focusEditor())}type(e){[this.draft,this.reminding]=[e,!1]}async saveDraft(e,s){this.savingDraft=!0;let i=tt(s,e.bar)||await this.save({type:"replace",bar:e.bar,into:[s]});[this.savingDraft,this.reminding]=[!1,!1],i&&(this.picked=bt(s),this.draft=this.draft&&this.draft!==e?{...this.draft,bar:this.picked}:void 0,this.keepFocus())}close(){this.savingDraft||(this.typed||(this.picked=void 0),[this.draft,this.reminding]=[void 0,!1],this.keepFocus())}async addActivity(e){e.preventDefault();let s=e.target;await this.attempt(()=>O(this.hass,"activity",{name:new FormData(s).get("name")}))&&(s.reset(),await this.store.load())}render(){let{day:e,bars:s}=this.store,i=s.find(o=>D(o,this.picked)),n=this.typed??(i?$t(this.hass,i):this.draft?.bar?void 0:this.draft);return d`${this.renderTools(e)} ${this.renderProblem()} ${this.renderLoadProblem()}
      ${e?this.renderDay(e,s):u}
      <div class="dock">${this.renderFailure()} ${e&&n?this.renderEditor(e,n):u}</div>`}renderTools(e){let[{date:s,editable:i,undoable:n},o]=[this.store,P(this.hass,S())],l=a=>()=>this.open(Ut(s,a));return d`<div class="row tools">
      <button class="repeats" aria-label="The day before" @click=${l(-1)}>‹</button>
      <input
        type="date"
        aria-label="Day"
        max=${o}
        .value=${this.typed?mt(s):s}
        @change=${a=>this.open(a.target.value)}
      />
      <button class="repeats" aria-label="The day after" ?disabled=${s>=o} @click=${l(1)}>›</button>
      <button class="repeats" aria-label="Zoom out" ?disabled=${!this.zoom} @click=${()=>this.zoom--}>−</button>
      <button
        class="repeats"
        aria-label="Zoom in"
        ?disabled=${this.zoom===ts.length-1}
        @click=${()=>this.zoom++}
      >
        +
      </button>
      <span class="grow"></span>
      <button ?disabled=${!i||!n} @click=${this.undo}>Undo</button>
      ${e?this.renderReview(e):u}
    </div>`}renderReview(e){let s=!this.store.editable||this.store.reviewing;return e.reviewed?d`<button
          title="Press to take that back"
          ?disabled=${s}
          @click=${()=>this.change({type:"unreview"})}
        >
          ✓ Reviewed
        </button>`:d`<button class="main" ?disabled=${s||le(e)} @click=${()=>this.change({type:"review"})}>
          This day is right
        </button>`}renderDay(e,s){let{editable:i,saving:n}=this.store,o=this.typed&&jt(this.hass,this.typed,e);return d`<ha-card aria-busy=${n||this.store.loading?"true":"false"}>
      <form class="row" @submit=${this.addActivity}>
        <button type="button" ?disabled=${!i||!e.activities.length} @click=${this.addStretch}>
          Add a stretch
        </button>
        <span class="grow"></span>
        <input name="name" required aria-label="A new activity's name" placeholder="A new activity" />
        <button>Add activity</button>
      </form>
      <p class="quiet" role="status">${ze(this.hass,this.store,e)}</p>
      <meanwhile-lanes
        .hass=${this.hass}
        .day=${e}
        .bars=${s}
        .picked=${this.picked}
        .typed=${typeof o=="object"?o:void 0}
        .locked=${!i||!!this.typed}
        .zoom=${ts[this.zoom]}
        @pick=${l=>this.pick(l.detail??void 0)}
        @reshape=${l=>this.reshape(l.detail)}
      ></meanwhile-lanes>
    </ha-card>`}renderEditor(e,s){return d`<ha-card>
      <meanwhile-editor
        .hass=${this.hass}
        .day=${e}
        .draft=${s}
        .busy=${this.savingDraft||!this.store.editable}
        .reminding=${this.reminding}
        @type=${i=>this.type(i.detail)}
        @save=${i=>this.saveDraft(s,i.detail)}
        @reshape=${i=>this.reshape(i.detail)}
        @confirm=${i=>this.change({type:"confirm",bar:i.detail})}
        @close=${this.close}
      ></meanwhile-editor>
    </ha-card>`}renderLoadProblem(){return this.store.problem?d`<p class="row" role="alert">
      <span class="grow">The day could not be loaded: ${this.store.problem}.</span>
      <button @click=${()=>this.store.load()}>Try again</button>
    </p>`:u}renderFailure(){return this.failure?d`<p class="row" role="alert">
      <span class="grow">${this.failure.words}</span>
      <button @click=${()=>this.failure=void 0}>Dismiss</button>
    </p>`:u}static{this.styles=[A,$`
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
    `]}};h([b()],C.prototype,"store",2),h([b()],C.prototype,"picked",2),h([b()],C.prototype,"draft",2),h([b()],C.prototype,"savingDraft",2),h([b()],C.prototype,"reminding",2),h([b()],C.prototype,"failure",2),h([b()],C.prototype,"zoom",2),h([I("meanwhile-editor")],C.prototype,"editor",2),h([I("meanwhile-lanes")],C.prototype,"lanes",2);_("meanwhile-day",C);var es=["history.csv","labels.csv","entities.csv","settings.yaml"];async function ss(r,t){let e=[],s={};for(;s;){let n=await Ht(r,Bt(t,s)),o=n.headers.get("Meanwhile-Next");e.push(await n.blob()),s=o?{after:o}:void 0}let i=Object.assign(document.createElement("a"),{href:URL.createObjectURL(new Blob(e)),download:t});i.click(),window.setTimeout(()=>URL.revokeObjectURL(i.href),6e4)}var rs=3,Ls=12*2**20,Gt=(r,t)=>`${r} ${t}${r===1?"":"s"}`;function Us({known:r,score:t}){if(!t)return r?"Not measured yet.":"Not learned yet.";let e=t.false_starts?Gt(t.false_starts,"false start"):"no false start";if(!t.stretches)return`It did not happen, and had ${e}.`;let s=t.delay_s===null?"":` It usually noticed within ${Math.max(Math.round(t.delay_s),1)} s.`;return`Found ${t.found} of ${t.stretches}, missed ${t.stretches-t.found}, ${e}.${s}`}function Is({score:r}){return r?.accepted?`${r.accepted<1?"Under 1":Math.round(r.accepted)}% of the labelled time is guesses that you accepted.`:""}function Ns(r){let t=Math.ceil(rs-r.reviewed_days-.1);if(t>0)return`Review ${Gt(t,"more day")} on the Day page. ${rs} are enough to begin with.`;let s=r.activities.filter(i=>i.needs_labels).sort((i,n)=>i.labels-n.labels).slice(0,3).map(i=>`${i.name} (${Gt(i.labels,"label")})`);return s.length?`Review days that had ${s.join(", ")}.`:"Answer the questions, and review days that went wrong."}var st=class extends T{constructor(){super(...arguments);this.news="";this.swapping=!1}connectedCallback(){super.connectedCallback(),this.attempt(()=>this.load())}async load(){this.report=await L(this.hass,"report")}upload(){let e=this.chooser.files?.[0];if(e)return this.swap(async()=>{if(e.size>Ls)throw new Error("the model is larger than the limit of 12 MiB");let{missing:s}=await O(this.hass,"model.meanwhile",e);return`The model is running${s.length?`, without ${s.join(", ")}`:""}.`})}rollBack({running:e}){return this.swap(async()=>{try{await O(this.hass,"roll_back",{running:e})}catch(s){throw s instanceof X?(await this.load(),new Error("the model was changed elsewhere, so nothing was rolled back. This is the one that runs now")):s}return"The earlier model is running."})}async swap(e){this.swapping||([this.swapping,this.news]=[!0,"Changing the model\u2026"],await this.attempt(async()=>this.news=await e())?await this.attempt(()=>this.load()):this.news="",[this.swapping,this.chooser.value]=[!1,""])}render(){let e=this.report;return d`${this.renderProblem()}
      <ha-card
        >${e?this.renderScores(e):d`<p class="quiet">Measuring on your reviewed days…</p>`}</ha-card
      >
      <ha-card>
        <h2>Make it better</h2>
        ${e?d`<p>${Ns(e)}</p>`:u}
        <p>
          Then run this on a desktop, where the manual says how to get the command. It installs the new model if that is
          better.
        </p>
        <code>meanwhile retrain --url ${location.origin}</code>
        <p class="row">
          <button ?disabled=${this.swapping} @click=${()=>this.chooser.click()}>Upload a model</button>
          <input type="file" accept=".meanwhile" hidden @change=${this.upload} />
          ${e?.earlier?d`<button ?disabled=${this.swapping} @click=${()=>this.rollBack(e)}>
                  Roll back to the ${e.earlier==="starter"?"ready-made":"other trained"} model
                </button>`:u}
          <span role="status">${this.news}</span>
        </p>
      </ha-card>
      <ha-card>
        <h2>Export</h2>
        <p>To train with no connection, put all four in one folder. They are a record of your household's life.</p>
        <code>meanwhile train --config settings.yaml --out home.meanwhile</code>
        <p class="row">
          ${es.map(s=>d`<button @click=${()=>this.attempt(()=>ss(this.hass,s))}>${s}</button>`)}
        </p>
      </ha-card>`}renderScores(e){let s=e.scored_days?`On ${Gt(e.scored_days,"reviewed day")} that it has not learned from:`:e.model==="trained"?"On days that were held out while it was trained:":"Review a day to see how it does in your home.";return d`<h2>${e.model==="starter"?"The ready-made model":"Your own model"}</h2>
      <p class="quiet">${s}</p>
      <dl>
        ${e.activities.map(i=>d`<dt>${i.name}</dt>
              <dd>${Us(i)} <span class="quiet">${Is(i)}</span></dd>`)}
      </dl>`}static{this.styles=[A,$`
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
      code {
        display: block;
        padding: 8px 12px;
        border-radius: 8px;
        background: var(--secondary-background-color);
        overflow-wrap: anywhere;
        user-select: all;
      }
    `]}};h([b()],st.prototype,"report",2),h([b()],st.prototype,"news",2),h([b()],st.prototype,"swapping",2),h([I("input")],st.prototype,"chooser",2);_("meanwhile-model",st);var qs=(r,t,e)=>Object.values(r.entities).filter(s=>s.platform==="meanwhile"&&s.translation_key===e&&s.entity_id.startsWith(`${t}.`)),Vt=class extends x{connectedCallback(){super.connectedCallback(),this.timer=window.setInterval(()=>this.requestUpdate(),15e3)}disconnectedCallback(){super.disconnectedCallback(),window.clearInterval(this.timer)}render(){let t=qs(this.hass,"sensor","activity").flatMap(s=>{let i=this.hass.states[s.entity_id];return i?[{name:s.name??i.attributes.friendly_name,state:i}]:[]}),e=t.filter(({state:s})=>s.state==="active"||s.state==="paused");if(!e.length){let s=t.some(({state:i})=>i.state==="idle");return d`<p class="quiet">${s?"Nothing is going on.":"Meanwhile is not recognising just now."}</p>`}return d`<ul>
      ${e.map(({name:s,state:i})=>d`<li class=${i.state}>
            <ha-icon icon=${i.state==="active"?"mdi:play-circle":"mdi:pause-circle"}></ha-icon>
            <div><b>${s}</b><br /><span class="quiet">${zs(i)}</span></div>
          </li>`)}
    </ul>`}static{this.styles=[A,$`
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
    `]}};h([y({attribute:!1})],Vt.prototype,"hass",2);function zs({state:r,attributes:t,last_changed:e}){let s=yt(S()-Z(t.started??e)),i=r==="active"?`Active, ${s} so far`:`Paused for ${yt(S()-Z(e))}, ${s} since it started`;return t.area?`${i} \xB7 ${t.area}`:i}_("meanwhile-now",Vt);var Wt=class extends T{connectedCallback(){super.connectedCallback(),this.attempt(async()=>this.questions=await L(this.hass,"questions"))}answer(t,e){let{activity:s,start:i,end:n}=t;return this.save(t,async()=>{let{undo:o}=await O(this.hass,"answer",{activity:s,start:i,end:n,happened:e});return{happened:e,undo:o}})}takeBack(t,{undo:{add:e,remove:s}}){return this.save(t,()=>O(this.hass,"labels",{add:e,remove:s}).then(()=>{}))}async save(t,e){if(!t.saving){t.saving=!0;try{[t.answer,t.failure]=[await e(),void 0]}catch(s){t.failure=Q(s)}t.saving=!1,this.requestUpdate()}}render(){let t=this.questions?this.questions.length?"These answers would teach the model most. Leave out any that you do not remember.":"There is nothing in the last three days that the model is unsure of.":"Looking through the last three days\u2026";return d`${this.renderProblem()}
      <p class="quiet" role="status">${t}</p>
      ${this.questions?.map(e=>this.renderQuestion(e))}`}renderQuestion(t){let e=P(this.hass,t.start)===P(this.hass,S()),{answer:s,failure:i}=t,n=o=>()=>this.answer(t,o);return d`<ha-card>
      <div class="row">
        <div class="grow">
          <h2>${t.name}?</h2>
          <span class="quiet"
            >${e?"Today":Ie(this.hass,t.start)}, ${Ue(this.hass,t)}</span
          >
        </div>
        ${s?d`<span>You said ${s.happened?"yes":"no"}.</span>
                <button @click=${()=>this.takeBack(t,s)}>Undo</button>`:d`<button @click=${n(!0)}>Yes</button><button @click=${n(!1)}>No</button>`}
      </div>
      ${i?d`<p role="alert">That was not saved: ${i}.</p>`:u}
    </ha-card>`}static{this.styles=A}};h([b()],Wt.prototype,"questions",2);_("meanwhile-questions",Wt);var is={Now:r=>d`<ha-card><meanwhile-now .hass=${r}></meanwhile-now></ha-card>`,Day:r=>d`<meanwhile-day .hass=${r}></meanwhile-day>`,Questions:r=>d`<meanwhile-questions .hass=${r}></meanwhile-questions>`,Model:r=>d`<meanwhile-model .hass=${r}></meanwhile-model>`},ot=class extends x{constructor(){super(...arguments);this.narrow=!1;this.route={prefix:"/meanwhile",path:""}}render(){let e=Object.keys(is),s=n=>`/${n.toLowerCase()}`,i=e.find(n=>s(n)===this.route.path)??"Now";return d`<header>
        <ha-menu-button .hass=${this.hass} .narrow=${this.narrow}></ha-menu-button>
        <h1 ?hidden=${this.narrow}>Meanwhile</h1>
        <nav>
          ${e.map(n=>d`<a href=${this.route.prefix+s(n)} aria-current=${n===i?"page":"false"}
                >${n}</a
              >`)}
        </nav>
      </header>
      <main class=${i}>${is[i](this.hass)}</main>`}static{this.styles=[A,$`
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
    `]}};h([y({attribute:!1})],ot.prototype,"hass",2),h([y({type:Boolean})],ot.prototype,"narrow",2),h([y({attribute:!1})],ot.prototype,"route",2);_("meanwhile-panel",ot);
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
